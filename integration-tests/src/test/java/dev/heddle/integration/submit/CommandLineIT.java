package dev.heddle.integration.submit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.integration.harness.Cluster;
import dev.heddle.integration.harness.Jars;
import dev.heddle.integration.harness.Result;
import dev.heddle.integration.harness.Submit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandLineIT {
  @TempDir Path directory;

  @ParameterizedTest
  @EnumSource
  void argumentsAndOptionsArriveUnchanged(Submit.Mode mode) {
    List<String> arguments =
        List.of(
            "a b",
            "",
            "it's",
            "$HOME",
            "*",
            "--conf",
            "{\"a\":{\"b\":1}}",
            "<LOG_DIR>",
            "é日本",
            "\\`\"",
            "@file",
            "a\tb");

    List<String> printed =
        Submit.in(mode)
            .environment("LC_ALL", "C")
            .flags("--driver-java-options", "-Dp=\"one two $x `y` it's {{a b}} é\"")
            .run(Programs.Echo.class, arguments.toArray(new String[0]))
            .succeeded();

    assertThat(printed.subList(0, arguments.size()))
        .isEqualTo(arguments.stream().map(word -> "[" + word + "]").toList());
    assertThat(printed).last().isEqualTo("p=one two $x `y` it's {{a b}} é");
  }

  @Test
  void theExitStatusTellsWhatWentWrong() {
    assertThat(Submit.plain().run().failedWith(255)).contains("Usage: spark-submit");
    assertThat(Submit.plain().flags("--help").run().succeeded()).contains("  --num-executors N");
    assertThat(Submit.plain().flags("--version").run().succeeded().get(0))
        .matches("Heddle \\d+\\.\\d+.*");
    assertThat(Submit.plain().flags("--num-executor", "2").run().failedWith(1))
        .contains("Did you mean --num-executors?");
    assertThat(Submit.local().run("no.Such").failedWith(101))
        .contains("Failed to load class no.Such");
    assertThat(Submit.local().run(Programs.class).failedWith(1))
        .contains("has no public static void main");
    assertThat(Submit.local().jar(directory.resolve("absent.jar")).run("a.B").failedWith(1))
        .contains("No file matches", "absent.jar");
    assertThat(Submit.local().flags("--deploy-mode", "cluster").run("a.B").failedWith(1))
        .contains("needs --master yarn");
    assertThat(Submit.plain().flags("--master", "yarn").run("a.B").failedWith(1))
        .contains("set HADOOP_CONF_DIR");
    assertThat(Submit.local().flags("--principal", "alice").run("a.B").failedWith(1))
        .contains("--principal and --keytab go together");
  }

  @Test
  void aJavaThatIsMissingOrTooOldIsNamed() throws IOException {
    assertThat(Submit.local().environment("JAVA_HOME", directory).run("a.B").failedWith(1))
        .contains("cannot find " + directory);

    Path java = Files.createDirectory(directory.resolve("bin")).resolve("java");
    Files.writeString(
        java, "#!/bin/sh\necho 'openjdk version \"1.8.0_402\"' >&2; [ $1 = -version ]");
    assertThat(java.toFile().setExecutable(true)).isTrue();
    assertThat(Submit.local().environment("JAVA_HOME", directory).run("a.B").failedWith(1))
        .contains(java + " is older than Java 17");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "spark.io.encryption.enabled=true",
        "spark.ssl.enabled=true",
        "spark.ui.filters=org.example.Login",
        "spark.kerberos.renewal.credentials=ccache"
      })
  void aSecuritySettingThatCannotBeHonouredIsRefused(String setting) {
    assertThat(Submit.local().flags("--conf", setting).run(Programs.Echo.class).failedWith(1))
        .contains(setting.substring(0, setting.indexOf('=')));
  }

  @Test
  void aSitesJava8SettingsRunAndVerboseShowsThem() throws IOException {
    Path other =
        Jars.pack(
            Files.createDirectory(directory.resolve("empty")), directory.resolve("other.jar"));
    Files.writeString(
        directory.resolve("spark-defaults.conf"),
        """
        spark.executor.logs.rolling.maxSize 1073741824
        spark.executor.logs.rolling.time.interval daily
        spark.executor.logs.rolling.maxRetainedFiles 10
        spark.driver.extraLibraryPath /absent/lib/native
        spark.driver.extraClassPath /absent/hadoop-lzo.jar
        spark.executor.extraClassPath /absent/hadoop-lzo.jar
        spark.eventLog.enabled true
        spark.eventLog.compress true
        spark.eventLog.dir file:%1$s
        spark.sql.adaptive.enabled true
        spark.hadoop.fs.s3a.secret.key hunter2
        spark.driver.extraJavaOptions -XX:+PrintGCDetails -XX:+UseG1GC -XX:G1HeapRegionSize=32M \\
          -XX:+UseGCOverheadLimit -XX:+ExplicitGCInvokesConcurrent -XX:+HeapDumpOnOutOfMemoryError \\
          -XX:-UseCompressedClassPointers -XX:CompressedClassSpaceSize=3G -XX:+PrintGCTimeStamps \\
          -Xloggc:%1$s/gc.log
        """
            .formatted(directory));

    Result result =
        Submit.plain()
            .environment("SPARK_CONF_DIR", directory)
            .flags("--master", "local[*]", "--jars", other, "--driver-memory", "30g", "--verbose")
            .run(
                Programs.Probe.class, "collector:", "env:LD_LIBRARY_PATH", "property:SPARK_SUBMIT");

    assertThat(result.succeeded())
        .startsWith(
            "driver collector: G1 Young Generation",
            "driver env:LD_LIBRARY_PATH /absent/lib/native",
            "driver property:SPARK_SUBMIT true");
    assertThat(result.stderr())
        .containsSubsequence(
            "Main class:\n" + Programs.Probe.class.getName(),
            "Arguments:\ncollector:",
            "System properties:",
            "spark.driver.memory -> 30g",
            "Classpath elements:",
            "file:" + other)
        .doesNotContain("hunter2");
  }

  @Test
  void itRunsThroughALinkWithTheEnvironmentFileAndTheManifestsClass() throws Exception {
    Path jar = Files.copy(Jars.ofTestClasses(), directory.resolve("my app.jar"));
    Jars.tool("jar", "ufe", jar.toString(), Programs.Echo.class.getName());
    Files.writeString(directory.resolve("spark-env.sh"), "\uFEFFSPARK_SUBMIT_OPTS=-Dp=set\r\n");
    Files.createSymbolicLink(
        directory.resolve("link"), Cluster.HOME.resolve("scripts/spark-submit"));
    ProcessBuilder builder =
        new ProcessBuilder("./link", "my app.jar", "x").directory(directory.toFile());
    builder
        .environment()
        .putAll(Map.of("SPARK_CONF_DIR", directory.toString(), "SPARK_HOME", "/absent"));

    Process process = builder.redirectErrorStream(true).start();

    assertThat(new String(process.getInputStream().readAllBytes())).isEqualTo("[x]\np=set\n");
    assertThat(process.waitFor()).isZero();
  }

  @Test
  void aDryRunShowsOriginsAndContainersWithoutACluster() {
    Result result =
        Submit.plain()
            .environment("HADOOP_CONF_DIR", directory)
            .environment("SPARK_EXECUTOR_CORES", 3)
            .flags(
                "--dry-run", "--master", "yarn", "--deploy-mode", "cluster", "--num-executors", 5)
            .conf("spark.executor.memory", "8g")
            .run(Programs.Echo.class);

    assertThat(result.succeeded())
        .contains(
            "  spark.executor.cores = 3  [$SPARK_EXECUTOR_CORES]",
            "  spark.executor.instances = 5  [--num-executors]",
            "  spark.executor.memory = 8g  [--conf]",
            "  spark.task.cpus = 1  [default]",
            "  1 x driver: 1408 MiB (1024 heap + 384 overhead), 1 vcores",
            "  5 x executor: 9011 MiB (8192 heap + 819 overhead), 3 vcores")
        .doesNotContain("p=null");
  }

  @Test
  void programsLogToStandardErrorThroughAnyApiAndTheEngineIsQuiet() throws IOException {
    Result quiet = Submit.local().run(Programs.Probe.class, "log:hello");
    assertThat(quiet.succeeded())
        .containsExactly("driver log:hello logged", "task log:hello logged");
    assertThat(quiet.stderr().lines()).filteredOn(line -> !line.matches("(UI:|Ran) .*")).hasSize(6);
    assertThat(quiet.stderr())
        .contains("INFO Slf4j: hello", "INFO Log4j2: hello", "INFO Log4j1: hello");

    String template = Files.readString(Cluster.HOME.resolve("conf/log4j2.properties.template"));
    Files.writeString(
        directory.resolve("log4j2.properties"),
        "\uFEFF" + template.substring(template.indexOf("appender")).replace("%p %c{1}", "miné %c"));
    Result configured =
        Submit.local()
            .environment("SPARK_CONF_DIR", directory)
            .run(Programs.Probe.class, "log:hello");
    assertThat(configured.stderr().lines())
        .filteredOn(line -> !line.matches("(UI:|Ran) .*"))
        .hasSize(6)
        .allMatch(line -> line.contains("miné app."));
  }

  @Test
  void theJvmCanBeToldToEndWithMain() {
    assertThat(
            Submit.local()
                .conf("spark.submit.callSystemExitOnMainExit", true)
                .run(Programs.Ending.class, "linger")
                .succeeded())
        .containsExactly("sum 6", "heard the end");
  }

  @Test
  void aJarThatNeedsMoreOfSparkIsToldSo() throws IOException {
    Path fat =
        Jars.compile(
            directory.resolve("fat.jar"),
            Map.of(
                "org.apache.spark.ml.Pipeline",
                "package org.apache.spark.ml; public class Pipeline {}",
                "org.apache.spark.SparkConf",
                "package org.apache.spark; public class SparkConf { public void novel(int n) {} }",
                "org.apache.spark.SparkContext",
                "package org.apache.spark; public class SparkContext {}",
                "Job",
                """
                public class Job {
                  public static void main(String[] arguments) {
                    if (arguments.length > 0) new org.apache.spark.ml.Pipeline();
                    new org.apache.spark.SparkConf().novel(1);
                  }
                }\
                """));
    Path fine =
        Jars.compile(
            directory.resolve("fine.jar"),
            Map.of(
                "Fine",
                "class Fine { Object name = new"
                    + " org.apache.spark.SparkConf().setAppName(\"x\").toString(); }"));

    assertThat(Submit.local().jar(fat).run("Job").failedWith(1))
        .startsWith("Error: Job needs org.apache.spark.");
    assertThat(Submit.plain().flags("--check", fine).run().status()).isZero();
    Result check = Submit.plain().from(directory).flags("--check", ".").run();
    check.failedWith(1);
    assertThat(check.stdout())
        .startsWith(
            """
            Jar         Main class  Engine  Why
            ./fat.jar   Job         none    Job needs org.apache.spark.ml.Pipeline\
            """)
        .endsWith(
            """
            ./fine.jar  -           Heddle  It uses nothing that Heddle lacks.

            ./fat.jar Job:
              Job needs org.apache.spark.ml.Pipeline (Spark's machine learning library), which Heddle lacks.
              Job needs org.apache.spark.SparkConf.novel(int), which Heddle lacks.
            """);
  }
}
