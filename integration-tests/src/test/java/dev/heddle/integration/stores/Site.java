package dev.heddle.integration.stores;

import dev.heddle.integration.api.Release;
import dev.heddle.integration.harness.Cluster;
import dev.heddle.integration.harness.Submit;
import dev.heddle.integration.harness.Submit.Mode;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/**
 * A site whose core-site.xml gives every JVM the server's address, a region, and keys that the
 * server refuses. The SDK therefore looks for nothing, whatever else goes wrong.
 */
final class Site {
  private static final Map<String, String> EVERY_JVM =
      Map.of("AWS_EC2_METADATA_DISABLED", "true", "AWS_REGION", "us-east-1");

  private final Path directory;
  private final Path configuration;

  Site(Path directory, S3Server server) throws IOException {
    this.directory = directory;
    this.configuration = directory.resolve("conf");
    copy(Cluster.get().configurationDirectory(), configuration);
    Configuration core = new Configuration(false);
    core.addResource(configuration.resolve("core-site.xml").toUri().toURL());
    core.set("fs.s3a.endpoint", server.endpoint());
    core.set("fs.s3a.endpoint.region", "us-east-1");
    core.set("fs.s3a.path.style.access", "true");
    core.set("fs.s3a.access.key", "REFUSED");
    core.set("fs.s3a.secret.key", "refused");
    try (OutputStream out = Files.newOutputStream(configuration.resolve("core-site.xml"))) {
      core.writeXml(out);
    }
  }

  /** With the right keys in the submitter's environment, and nowhere else. */
  Submit submit(Mode mode) {
    Submit submit =
        Submit.in(mode)
            .environment("HADOOP_CONF_DIR", configuration)
            .environment("AWS_ACCESS_KEY_ID", S3Server.KEY_ID)
            .environment("AWS_SECRET_ACCESS_KEY", S3Server.SECRET)
            .flags("--num-executors", 1);
    EVERY_JVM.forEach(
        (name, value) ->
            submit
                .environment(name, value)
                .conf("spark.executorEnv." + name, value)
                .conf("spark.yarn.appMasterEnv." + name, value));
    return submit;
  }

  /** The spark-submit of a copy of Heddle that has the connector among its jars. */
  Path heddleWith(Connector connector) throws IOException {
    Path home = Files.createTempDirectory(directory, "heddle ");
    copy(Cluster.HOME.resolve("scripts"), home.resolve("bin"));
    copy(Cluster.HOME.resolve("distribution/target/jars"), home.resolve("jars"));
    connector.linkInto(home.resolve("jars"));
    return home.resolve("bin/spark-submit");
  }

  /** A Spark home that has the connector, and Spark's bindings for its committers. */
  Path sparkWith(Release release, Connector connector) throws IOException {
    Path home = Files.createTempDirectory(directory, "spark");
    copy(release.home().resolve("bin"), home.resolve("bin"));
    Path jars = Files.createDirectory(home.resolve("jars"));
    for (Path source :
        new Path[] {release.home().resolve("jars"), Connector.COPIED.resolve(release.name())}) {
      try (Stream<Path> files = Files.list(source)) {
        for (Path jar : files.toList()) {
          Files.createSymbolicLink(jars.resolve(jar.getFileName()), jar);
        }
      }
    }
    connector.linkInto(jars);
    return home;
  }

  /** Leaves out the archives of classes, which fit only the jars where they were. */
  private static void copy(Path from, Path to) throws IOException {
    try (Stream<Path> files = Files.walk(from)) {
      for (Path file : files.filter(file -> !file.toString().endsWith(".jsa")).toList()) {
        Files.copy(file, to.resolve(from.relativize(file)), StandardCopyOption.COPY_ATTRIBUTES);
      }
    }
  }
}
