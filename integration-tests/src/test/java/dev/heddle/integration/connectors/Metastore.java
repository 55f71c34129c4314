package dev.heddle.integration.connectors;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.integration.api.Release;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;

/** Hive's metastore as a Thrift server on loopback, in a JVM of its own. */
record Metastore(Process process, String uri) implements AutoCloseable {
  /** The settings of a metastore in the JVM that reads them, which keeps nothing on disk. */
  static final Map<String, String> EMBEDDED =
      Map.of("javax.jdo.option.ConnectionURL", "jdbc:derby:memory:metastore;create=true");

  /**
   * @param settings of Hive and of Hadoop
   * @param kerberos nothing, or the paths of krb5.conf and of a keytab, and then a principal
   */
  static Metastore start(Path directory, Map<String, String> settings, String... kerberos)
      throws IOException {
    Map<String, String> all = new HashMap<>(EMBEDDED);
    all.put("datanucleus.schema.autoCreateAll", "true");
    all.put("hive.metastore.schema.verification", "false");
    all.put("hive.metastore.warehouse.dir", directory.resolve("warehouse").toUri().toString());
    all.putAll(settings);
    writeSite(directory.resolve("hive-site.xml"), all);
    writeSite(directory.resolve("core-site.xml"), settings);
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(
        List.of("-XX:TieredStopAtLevel=1", "-cp", ".:" + Release.SPARK_3.home() + "/jars/*"));
    if (kerberos.length > 0) {
      command.add("-Djava.security.krb5.conf=" + kerberos[0]);
    }
    command.add(Path.of("src/test/resources/LoopbackMetastore.java").toAbsolutePath().toString());
    List.of(kerberos).stream().skip(1).forEach(command::add);
    Path log = directory.resolve("log");
    Process process =
        new ProcessBuilder(command)
            .directory(directory.toFile())
            .redirectError(log.toFile())
            .start();
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
    String port = process.inputReader().readLine();
    assertThat(port).as(Files.readString(log)).containsOnlyDigits();
    return new Metastore(process, "thrift://localhost:" + port);
  }

  static void writeSite(Path file, Map<String, String> settings) throws IOException {
    Configuration site = new Configuration(false);
    settings.forEach(site::set);
    Files.createDirectories(file.getParent());
    try (Writer out = Files.newBufferedWriter(file)) {
      site.writeXml(out);
    }
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
