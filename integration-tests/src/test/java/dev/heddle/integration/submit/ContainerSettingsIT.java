package dev.heddle.integration.submit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.integration.harness.Cluster;
import dev.heddle.integration.harness.Result;
import dev.heddle.integration.harness.Submit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Settings shape the JVMs in YARN's containers. */
class ContainerSettingsIT {
  @TempDir Path directory;

  @Test
  void aSitesDefaultsForSparkRun() throws IOException {
    Files.writeString(
        directory.resolve("spark-defaults.conf"),
        """
        spark.yarn.jars hdfs:///apps/spark/jars/*
        spark.sql.shuffle.partitions 400
        spark.shuffle.service.enabled true
        spark.executor.extraJavaOptions -XX:+UseG1GC -Did={{EXECUTOR_ID}}
        spark.executor.extraLibraryPath /opt/native
        spark.executorEnv.GREETING {"a":{"b":"`it's`"}}
        spark.yarn.appMasterEnv.GREETING $LOG_DIRS/x
        spark.executor.logs.rolling.strategy size
        spark.executor.logs.rolling.maxSize 2000
        spark.executor.logs.rolling.maxRetainedFiles 2
        """);

    Result result =
        Submit.cluster()
            .environment("SPARK_CONF_DIR", directory)
            .run(
                Programs.Probe.class,
                "collector:",
                "env:GREETING",
                "property:id",
                "env:LD_LIBRARY_PATH",
                "relative:__spark_conf__/yarn-site.xml",
                "print:200");

    assertThat(result.succeeded())
        .contains(
            "driver collector: Copy",
            "task collector: G1 Young Generation",
            "task env:GREETING {\"a\":{\"b\":\"`it's`\"}}",
            "task property:id 1",
            "task relative:__spark_conf__/yarn-site.xml present")
        .anyMatch(line -> line.matches("driver env:GREETING /.*_000001/x"))
        .anyMatch(line -> line.startsWith("task env:LD_LIBRARY_PATH /opt/native:"));
    assertThat(result.stderr().lines())
        .contains(
            "Settings with no effect on Heddle itself: spark.shuffle.service.enabled,"
                + " spark.sql.shuffle.partitions, spark.yarn.jars");
    List<Path> logs = Cluster.get().logDirectories(result.applicationId());
    assertThat(logs.get(1).toFile().list((parent, name) -> name.matches("stderr\\.\\d+")))
        .hasSize(2);
  }

  @Test
  void containersGetTheirLogConfigurationAndSparksEnvironment() throws IOException {
    Path logging =
        Files.writeString(
            directory.resolve("log4j2.properties"),
            """
            appender.file.type = File
            appender.file.name = file
            appender.file.fileName = ${sys:spark.yarn.app.container.log.dir}/own.log
            rootLogger = info, file
            """);

    Result result =
        Submit.cluster()
            .flags("--files", logging)
            .conf("spark.yarn.config.gatewayPath", "/gateway")
            .conf("spark.yarn.config.replacementPath", "/node")
            .conf("spark.executor.extraLibraryPath", "/gateway/native")
            .conf("spark.yarn.exclude.nodes", "elsewhere")
            .conf("spark.yarn.populateHadoopClasspath", true)
            .conf("spark.hadoop.yarn.application.classpath", "/absent/a,/absent/b")
            .run(
                Programs.Probe.class,
                "log:hello",
                "env:SPARK_YARN_STAGING_DIR",
                "env:SPARK_USER",
                "env:LD_LIBRARY_PATH",
                "env:CLASSPATH");

    String staging =
        " env:SPARK_YARN_STAGING_DIR hdfs://.*/.sparkStaging/" + result.applicationId();
    assertThat(result.succeeded())
        .contains("task env:SPARK_USER " + System.getProperty("user.name"))
        .anyMatch(line -> line.matches("driver" + staging))
        .anyMatch(line -> line.matches("task" + staging))
        .anyMatch(line -> line.startsWith("task env:LD_LIBRARY_PATH /node/native:"))
        .anyMatch(line -> line.matches("task env:CLASSPATH .*:/absent/a:/absent/b:.*"));
    assertThat(Cluster.get().logDirectories(result.applicationId()))
        .hasSize(2)
        .allSatisfy(logs -> assertThat(logs.resolve("own.log")).content().contains("hello"));
  }

  @Test
  void everyJvmUsesTheSharedClasses() {
    // -Xshare:on turns an archive that does not match into a failure to start.
    for (Submit submit : List.of(Submit.client(), Submit.cluster())) {
      assertThat(
              submit
                  .flags("--driver-java-options", "-Xshare:on")
                  .conf("spark.executor.extraJavaOptions", "-Xshare:on")
                  .run(Programs.Probe.class, "option:-XX:SharedArchiveFile")
                  .succeeded())
          .hasSize(2)
          .allMatch(line -> line.endsWith(".jsa"));
    }
  }

  @Test
  @Tag("slow")
  void aNodeWithoutJavaIsExplained() {
    assertThat(
            Submit.cluster()
                .conf("spark.yarn.appMasterEnv.JAVA_HOME", "/absent")
                .conf("spark.yarn.maxAppAttempts", 1)
                .run(Programs.Echo.class)
                .failedWith(1))
        .contains("The node lacks Java 17", "spark.yarn.appMasterEnv.JAVA_HOME");
  }

  @Test
  void aLocalMasterInCodeWinsWithAWarning() {
    Result result = Submit.client().run(Programs.Twice.class, "spark.master", "local");

    assertThat(result.succeeded()).containsExactly("[(a,2), (b,1)]", "[(c,3)]");
    assertThat(result.stderr()).contains("sets a local master").doesNotContain("Submitted");
  }
}
