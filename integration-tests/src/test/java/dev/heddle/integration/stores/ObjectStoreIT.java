package dev.heddle.integration.stores;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.integration.api.Release;
import dev.heddle.integration.harness.Cluster;
import dev.heddle.integration.harness.Jars;
import dev.heddle.integration.harness.Result;
import dev.heddle.integration.harness.Submit;
import dev.heddle.integration.harness.Submit.Mode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Jobs use {@code s3a://} on a real server, which takes only the keys of the submitter. */
class ObjectStoreIT {
  private static final List<String> TOUR =
      List.of("input 42", "text 5050", "checkpoint true 10100", "own configuration 42");
  private static final String FRAMES =
      """
      import org.apache.hadoop.fs.*;
      import org.apache.spark.api.java.function.MapFunction;
      import org.apache.spark.deploy.SparkHadoopUtil;
      import org.apache.spark.sql.*;

      public class Frames {
        public static void main(String[] arguments) throws Exception {
          SparkSession spark = SparkSession.builder().getOrCreate();
          for (String format : new String[] {"parquet", "json"}) {
            Path output = new Path(arguments[0], format);
            spark.range(1, 101, 1, 3).selectExpr("id", "id % 2 as odd")
                .write().format(format).partitionBy("odd").save(output.toString());
            Row sum = spark.read().format(format).load(output.toString()).selectExpr("sum(id)").first();
            FileSystem files = output.getFileSystem(spark.sparkContext().hadoopConfiguration());
            try (FSDataInputStream in = files.open(new Path(output, "_SUCCESS"))) {
              String marker = new String(in.readAllBytes());
              System.out.println(sum + marker.replaceFirst("(?s).*?\\"committer\\" ?: ?\\"(\\\\w+).*", " $1"));
            }
          }
          MapFunction<Long, Integer> key = id -> SparkHadoopUtil.get().conf().get("fs.s3a.secret.key").length();
          System.out.println("a task's key has " + spark.range(1).map(key, Encoders.INT()).first());
          spark.stop();
        }
      }
      """;

  @TempDir static Path directory;
  private static S3Server server;
  private static Site site;

  /** Under which this test keeps its objects. */
  private final String prefix = UUID.randomUUID().toString();

  private final String root = S3Server.BUCKET + prefix;
  private final Path report = directory.resolve(prefix + ".html");

  @BeforeAll
  static void start() throws IOException {
    server = new S3Server(Files.createDirectory(directory.resolve("server")));
    site = new Site(directory, server);
    server.awaitReady();
  }

  @AfterAll
  static void stop() {
    if (server != null) {
      server.close();
    }
  }

  @BeforeEach
  void putInput() throws Exception {
    server.put(prefix + "/input", "42".getBytes(UTF_8));
    server.put(prefix + "/events/.keep", new byte[0]);
  }

  private Submit recorded(Mode mode) {
    return site.submit(mode)
        .flags("--report", report)
        .conf("spark.eventLog.enabled", true)
        .conf("spark.eventLog.compress", false)
        .conf("spark.eventLog.dir", root + "/events");
  }

  private Submit withJarInTheStore(Submit submit, Path jar) throws Exception {
    return submit.jar(server.put(prefix + "/job.jar", Files.readAllBytes(jar)));
  }

  /** Also asserts that the event log is complete. */
  private void assertKeysShowNowhere(Result result) throws Exception {
    List<String> logs = new ArrayList<>(server.list(prefix + "/events"));
    logs.remove(".keep");
    assertThat(logs).singleElement().asString().matches(result.applicationId() + "(_1)?");
    String events = new String(server.get(prefix + "/events/" + logs.get(0)), UTF_8);
    assertThat(events).contains("SparkListenerJobEnd", "SparkListenerApplicationEnd");

    List<Path> files = new ArrayList<>(List.of(report));
    for (Path container : Cluster.get().logDirectories(result.applicationId())) {
      Stream.of(container.toFile().listFiles()).forEach(file -> files.add(file.toPath()));
    }
    assertThat(files).anyMatch(file -> file.endsWith("launch_container.sh"));
    for (Path file : files) {
      assertThat(file).content(ISO_8859_1).doesNotContain(S3Server.SECRET, S3Server.KEY_ID);
    }
    assertThat(events + result.stdout() + result.stderr())
        .doesNotContain(S3Server.SECRET, S3Server.KEY_ID);
  }

  private void tour(Submit submit) throws Exception {
    Result result =
        withJarInTheStore(submit, Jars.ofTestClasses()).run(StorePrograms.Tour.class, root);

    assertThat(result.succeeded()).isEqualTo(TOUR);
    assertThat(result.stderr()).doesNotContain("Warning:", "v1 SDK entry", "Syncable");
    assertThat(server.list(prefix + "/text"))
        .containsExactly("_SUCCESS", "part-00000", "part-00001", "part-00002");
    assertKeysShowNowhere(result);
  }

  @Test
  void anOlderConnectorAmongHeddlesJarsServesAJobInClusterMode() throws Exception {
    tour(recorded(Mode.CLUSTER).script(site.heddleWith(Connector.AWS_3_3_4_MODULES)));
  }

  @Tag("slow")
  @Test
  void theNewerConnectorAmongHeddlesJarsServesAJobInClientMode() throws Exception {
    tour(recorded(Mode.CLIENT).script(site.heddleWith(Connector.AWS_3_5_0)));
  }

  @Tag("slow")
  @ParameterizedTest
  @CsvSource("AWS_3_5_0, CLUSTER")
  void aConnectorInJarsAlsoFetchesTheApplication(Connector connector, Mode mode) throws Exception {
    String elsewhere = server.put(prefix + "/given", new byte[1]);

    tour(recorded(mode).flags("--jars", connector.list(), "--files", elsewhere));
  }

  @Tag("slow")
  @Test
  void inClientModeThatIsRefusedWithARemedy() throws Exception {
    Submit submit = site.submit(Mode.CLIENT).flags("--jars", Connector.AWS_3_3_4.list());
    Result result =
        withJarInTheStore(submit, Jars.ofTestClasses()).run(StorePrograms.Tour.class, root);

    assertThat(result.failedWith(1)).contains("Put the connector in Heddle's jars/");
  }

  @Tag("slow")
  @Test
  void soDoesOneInPackages() throws Exception {
    Path ivy =
        Files.writeString(
            directory.resolve("ivy.xml"),
            """
            <ivysettings>
              <settings defaultResolver="built"/>
              <resolvers>
                <filesystem name="built"><artifact pattern="%s/[organisation]/[artifact]-[revision].[ext]"/></filesystem>
              </resolvers>
            </ivysettings>
            """
                .formatted(Connector.COPIED));
    String packages =
        Connector.AWS_3_3_4_MODULES.jars().stream()
            .map(jar -> Connector.COPIED.relativize(jar).toString())
            .map(jar -> jar.replaceFirst("(.*)/(.*)-(.*)\\.jar", "$1:$2:$3"))
            .collect(Collectors.joining(","));

    tour(
        recorded(Mode.CLUSTER)
            .flags("--packages", packages)
            .conf("spark.jars.ivySettings", ivy)
            .conf("spark.jars.ivy", directory.resolve("ivy")));
  }

  @Tag("slow")
  @Test
  void theNodesOwnHadoopMaySupplyTheConnector() throws Exception {
    Path onNodes = Files.createDirectory(directory.resolve("vendor"));
    Connector.AWS_3_3_4_MODULES.linkInto(onNodes);

    assertThat(
            site.submit(Mode.CLUSTER)
                .conf("spark.yarn.populateHadoopClasspath", true)
                .conf("spark.hadoop.yarn.application.classpath", onNodes + "/*")
                .run(StorePrograms.Tour.class, root)
                .succeeded())
        .isEqualTo(TOUR);
  }

  @Tag("slow")
  @Test
  void aMissingConnectorIsNamed() throws Exception {
    assertThat(
            withJarInTheStore(site.submit(Mode.LOCAL), Jars.ofTestClasses())
                .run(StorePrograms.Tour.class, root)
                .failedWith(1))
        .startsWith("Error: Cannot read from s3a:// without org.apache.hadoop.fs.s3a.S3AFileSystem")
        .hasLineCount(1);
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource(names = {"AWS_3_3_4_MODULES", "AWS_3_5_0"})
  void theCommittersShowOnlyTheAttemptsAndJobsThatSucceed(Connector connector) throws Exception {
    Result result =
        site.submit(Mode.CLIENT)
            .flags("--jars", connector.list())
            .conf("spark.task.maxFailures", 2)
            .run(StorePrograms.Committers.class, root);

    String nothing = "a failed job leaves []";
    assertThat(result.succeeded())
        .containsExactly(
            "magic 5050", nothing, "directory 5050", nothing, "partitioned 5050", nothing);
    assertThat(server.list(".uploads")).as("uploads that are still pending").isEmpty();
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource(names = {"CLIENT", "CLUSTER"})
  void onlyTheUserCanReadTheKeysAndDebuggingShowsNoSecret(Mode mode) throws Exception {
    Result result =
        site.submit(mode)
            .flags("--verbose", "--jars", Connector.AWS_3_3_4_MODULES.list())
            .conf("spark.log.level", "DEBUG")
            .run(StorePrograms.KeyFiles.class, root);

    assertThat(result.succeeded())
        .containsExactly("input 42", "staged rw-------, on the node r-x------", "files 0");
    assertThat(result.stderr()).contains(" DEBUG ").doesNotContain(S3Server.SECRET);
    assertThat(Cluster.get().logDirectories(result.applicationId()))
        .allSatisfy(
            logs ->
                assertThat(logs.resolve("stderr"))
                    .content(ISO_8859_1)
                    .doesNotContain(S3Server.SECRET));
  }

  @Tag("slow")
  @Test
  void filesComeFromTheStoreWithKeysThatTheProgramSets() throws Exception {
    String given = server.put(prefix + "/given", "7".getBytes(UTF_8));
    String jars = Connector.AWS_3_3_4_MODULES.list();

    assertThat(
            site.submit(Mode.CLUSTER)
                .flags("--jars", jars, "--files", given)
                .run(StorePrograms.Brought.class, root, "given", "input")
                .succeeded())
        .containsExactly("given 7", "input 42");
    assertThat(
            site.submit(Mode.CLIENT)
                .flags("--jars", jars)
                .environment("AWS_SECRET_ACCESS_KEY", "refused")
                .run(StorePrograms.Brought.class, root, "input")
                .succeeded())
        .containsExactly("input 42");
  }

  @Tag("slow")
  @Test
  void aSaveIsRolledBackOnHdfsAndFailsInTheStore() {
    List<String> lines =
        site.submit(Mode.CLIENT)
            .flags("--jars", Connector.AWS_3_3_4_MODULES.list(), "--executor-cores", 1)
            .run(StorePrograms.RolledBack.class, prefix, root + "/output")
            .succeeded();

    assertThat(lines).hasSize(2).startsWith("saved 5050");
    assertThat(lines.get(1)).contains("cannot be rolled back");
  }

  @Tag("slow")
  @ParameterizedTest
  @CsvSource({
    "SPARK_3, AWS_3_3_4_MODULES, CLUSTER, file",
    "SPARK_3, AWS_3_3_4_MODULES, CLIENT, magic",
    "SPARK_4, AWS_3_5_0, CLUSTER, magic",
    "SPARK_4, AWS_3_5_0, CLIENT, directory"
  })
  void dataFramesAreWrittenWithTheConnectorOfASparkHome(
      Release release, Connector connector, Mode mode, String committer) throws Exception {
    Path jar = directory.resolve(prefix + ".jar");
    String classPath;
    try (Stream<Path> jars = Files.list(release.home().resolve("jars"))) {
      classPath = jars.map(Path::toString).collect(Collectors.joining(":"));
    }
    Submit submit =
        recorded(mode)
            .environment("SPARK_HOME", site.sparkWith(release, connector))
            .conf("spark.hadoop.fs.s3a.committer.name", committer)
            .conf(
                "spark.hadoop.fs.s3a.bucket.bucket.committer.magic.enabled",
                committer.equals("magic"));

    Result result =
        withJarInTheStore(submit, Jars.compile(jar, Map.of("Frames", FRAMES), "-cp", classPath))
            .run("Frames", root);

    String written = committer.equals("file") ? "[5050]" : "[5050] " + committer;
    assertThat(result.succeeded())
        .containsExactly(written, written, "a task's key has " + S3Server.SECRET.length());
    assertKeysShowNowhere(result);
  }
}
