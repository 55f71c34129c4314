package dev.heddle.integration.submit;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.heddle.integration.harness.Cluster;
import dev.heddle.integration.harness.Jars;
import dev.heddle.integration.harness.Result;
import dev.heddle.integration.harness.Submit;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.FileSystem;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Files, archives, jars and packages reach the driver and the tasks. */
class DependenciesIT {
  @TempDir Path directory;
  private HttpServer web;

  /**
   * Serves the directory. {@code /moved/x} redirects to {@code /x}, and {@code /cut} breaks off.
   */
  @BeforeEach
  void serve() throws IOException {
    web = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    web.createContext(
        "/",
        exchange -> {
          try (exchange) {
            String path = exchange.getRequestURI().getPath();
            Path file = directory.resolve(path.substring(1));
            if (path.startsWith("/moved/")) {
              exchange.getResponseHeaders().set("Location", path.substring("/moved".length()));
              exchange.sendResponseHeaders(302, -1);
            } else if (path.equals("/cut")) {
              exchange.sendResponseHeaders(200, 10);
              exchange.getResponseBody().write('x');
              exchange.getResponseBody().flush();
            } else if (Files.exists(file)) {
              exchange.sendResponseHeaders(200, Files.size(file));
              Files.copy(file, exchange.getResponseBody());
            } else {
              exchange.sendResponseHeaders(404, -1);
            }
          }
        });
    web.start();
  }

  @AfterEach
  void stopServing() {
    web.stop(0);
  }

  private String onTheWeb(String path) {
    return "http://localhost:" + web.getAddress().getPort() + "/" + path;
  }

  @ParameterizedTest
  @EnumSource
  void everyKindOfResourceArrives(Submit.Mode mode) throws Exception {
    write("conf/app-1.txt", "aliased");
    write("with space.txt", "spaced");
    write("on-node.txt", "linked");
    write("data/inner.txt", "unpacked");
    new ProcessBuilder("tar", "czf", "data.tar.gz", "-C", "data", ".")
        .directory(directory.toFile())
        .start()
        .waitFor();
    Jars.pack(directory.resolve("data"), directory.resolve("more.zip"));
    Path temporary = Files.createDirectory(directory.resolve("tmp"));
    library("lib/a.jar", "a", "lib.A");
    library("other/a.jar", "same name", "lib.B");
    library("node.jar", "on node", "lib.C");
    String remoteJar = upload(library("remote.jar", "remote", "lib.D"));
    String remoteFile = upload(write("remote.txt", "fetched"));
    write("web.txt", "served");
    library("web.jar", "served", "lib.E");
    Map<String, String> expected =
        new HashMap<>(
            Map.of(
                "file:app.txt", "aliased",
                "file:with space.txt", "spaced",
                "file:on-node.txt", "linked",
                "file:remote.txt", "fetched",
                "file:d/inner.txt", "unpacked",
                "file:more.zip/inner.txt", "unpacked",
                "class:lib.A", "a",
                "class:lib.B", "same name",
                "class:lib.C", "on node",
                "class:lib.D", "remote"));
    expected.putAll(
        Map.of("file:web.txt", "served", "class:lib.E", "served", "file:w/inner.txt", "unpacked"));

    List<String> printed =
        Submit.in(mode)
            .from(directory)
            .environment("SPARK_SUBMIT_OPTS", "-Djava.io.tmpdir=" + temporary)
            .flags(
                "--files",
                "conf/app-*.txt#app.txt,with space.txt,local:"
                    + directory
                    + "/on-node.txt,"
                    + remoteFile
                    + ","
                    + onTheWeb("moved/web.txt?key=1"))
            .flags("--archives", "data.tar.gz#d,more.zip," + onTheWeb("data.tar.gz#w"))
            .flags(
                "--jars",
                String.join(
                    ",",
                    "{lib,other}/*.jar",
                    "local://" + directory + "/node.jar",
                    remoteJar,
                    onTheWeb("web.jar"),
                    Jars.ofTestClasses().toString()))
            .run(Programs.Probe.class, expected.keySet().toArray(new String[0]))
            .succeeded();

    expected.forEach(
        (question, answer) ->
            assertThat(printed)
                .contains("driver " + question + " " + answer, "task " + question + " " + answer));
    assertThat(temporary).isEmptyDirectory();
    assertThat(directory.resolve("conf/app-1.txt")).hasContent("aliased");
  }

  @Tag("slow")
  @Test
  void ambiguousResourcesAreRefused() throws IOException {
    write("a/x-1.txt", "");
    write("a/x-2.txt", "");
    write("b/x-1.txt", "");

    assertThat(refusal("--files", "a/x-*.txt#x")).contains("gives one name to 2 files");
    assertThat(refusal("--files", "a/x-1.txt,b/x-1.txt")).contains("would be called x-1.txt");
    assertThat(refusal("--files", "a/*.csv")).contains("No file matches a/*.csv");
    assertThat(refusal("--files", "a/x-1.txt#../x")).contains("cannot have a file called '../x'");
    assertThat(refusal("--archives", "a/x-1.txt")).contains("Cannot unpack");
  }

  @Test
  void anArchiveOnEveryNodeIsLinkedWithAWarning() throws IOException {
    Result result =
        Submit.local()
            .flags("--archives", "local:" + write("tools.zip", "packed") + "#t")
            .run(Programs.Probe.class, "file:t");

    assertThat(result.succeeded()).contains("task file:t packed");
    assertThat(result.stderr()).containsOnlyOnce("is linked and not unpacked");
  }

  @Tag("slow")
  @Test
  void aDownloadThatFailsOrBreaksOffIsRefused() {
    assertThat(refusal("--jars", onTheWeb("absent.jar?key=hunter2")))
        .contains("Cannot download " + onTheWeb("absent.jar"), "404")
        .doesNotContain("hunter2");
    assertThat(refusal("--jars", onTheWeb("cut"))).contains("Cannot download " + onTheWeb("cut"));
  }

  @Test
  void aFatJarKeepsItsOwnLibrariesButNotItsSparkOrScala() throws IOException {
    List<String> own =
        List.of(
            "com.google.common.base.Preconditions",
            "io.netty.buffer.Unpooled",
            "com.google.protobuf.ByteString");
    Path fat =
        library(
            "fat.jar",
            "own",
            own.get(0),
            own.get(1),
            own.get(2),
            "scala.Tuple2",
            "org.apache.spark.SparkConf");

    List<String> printed =
        Submit.client()
            .flags("--jars", fat)
            .run(
                Programs.Probe.class,
                own.stream().map(name -> "class:" + name).toArray(String[]::new))
            .succeeded();

    assertThat(printed).hasSize(6).allMatch(line -> line.endsWith(" own"));
  }

  @Test
  void packagesComeWithTheirDependenciesLessTheExcluded() throws IOException {
    publish(
        "top",
        "<dependency><groupId>org.example</groupId><artifactId>needed</artifactId><version>1</version></dependency>"
            + "<dependency><groupId>org.example</groupId><artifactId>unwanted</artifactId><version>1</version></dependency>");
    publish("needed", "");
    publish("unwanted", "");

    assertThat(
            withRepository()
                .flags(
                    "--packages", "org.example:top:1", "--exclude-packages", "org.example:unwanted")
                .run(
                    Programs.Probe.class,
                    "class:top.Main",
                    "class:needed.Main",
                    "class:unwanted.Main")
                .succeeded())
        .startsWith(
            "driver class:top.Main top",
            "driver class:needed.Main needed",
            "driver class:unwanted.Main ClassNotFoundException");
    assertThat(
            withRepository()
                .flags("--packages", "org.example:absent:1")
                .run(Programs.Echo.class)
                .failedWith(1))
        .contains("Cannot resolve --packages", "absent");
    assertThat(refusal("--packages", "org.example:top")).contains("takes group:artifact:version");
  }

  /** Empty Ivy settings keep the test away from Maven Central. */
  private Submit withRepository() throws IOException {
    return Submit.local()
        .conf("spark.jars.ivy", directory.resolve("ivy"))
        .conf("spark.jars.ivySettings", write("ivysettings.xml", "<ivysettings/>"))
        .flags("--repositories", directory.resolve("repository").toUri());
  }

  private void publish(String name, String dependencies) throws IOException {
    String stem = "repository/org/example/%s/1/%1$s-1".formatted(name);
    library(stem + ".jar", name, name + ".Main");
    write(
        stem + ".pom",
        "<project><modelVersion>4.0.0</modelVersion><groupId>org.example</groupId><artifactId>%s</artifactId><version>1</version><dependencies>%s</dependencies></project>"
            .formatted(name, dependencies));
  }

  private String refusal(String flag, String value) {
    return Submit.local().from(directory).flags(flag, value).run(Programs.Echo.class).failedWith(1);
  }

  /** A jar of classes that each supply {@code answer}. */
  private Path library(String path, String answer, String... classNames) throws IOException {
    Map<String, String> sources = new HashMap<>();
    for (String name : classNames) {
      int dot = name.lastIndexOf('.');
      sources.put(
          name,
          "package %s; public class %s implements java.util.function.Supplier<String> { public String get() { return \"%s\"; } }"
              .formatted(name.substring(0, dot), name.substring(dot + 1), answer));
    }
    Files.createDirectories(directory.resolve(path).getParent());
    return Jars.compile(directory.resolve(path), sources);
  }

  private Path write(String path, String text) throws IOException {
    Files.createDirectories(directory.resolve(path).getParent());
    return Files.writeString(directory.resolve(path), text);
  }

  static String upload(Path file) throws IOException {
    FileSystem hdfs = Cluster.get().hdfs();
    org.apache.hadoop.fs.Path target = new org.apache.hadoop.fs.Path(file.toString());
    hdfs.copyFromLocalFile(new org.apache.hadoop.fs.Path(file.toUri()), target);
    return hdfs.makeQualified(target).toString();
  }
}
