package dev.heddle.integration.submit;

import static dev.heddle.integration.api.Release.SPARK_3;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.integration.api.Release;
import dev.heddle.integration.harness.Jars;
import dev.heddle.integration.harness.Result;
import dev.heddle.integration.harness.Submit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The engine that a job gets follows from the code that it can run. */
class PreflightIT {
  static final String QUERY = "SparkSession.active().range(1).count();";
  static final String STREAM = "SparkSession.active().readStream().load();";
  private static final String CLASS =
      """
      package %s;
      import org.apache.spark.*;
      import org.apache.spark.sql.*;
      public class %s { %s }
      """;

  @TempDir Path directory;
  private Homes homes;

  @BeforeEach
  void prepare() {
    homes = new Homes(directory);
  }

  static Submit beside(Release release) {
    return Submit.local().environment("SPARK_HOME", release.home());
  }

  static String main(String statements) {
    return "public static void main(String[] arguments) throws Exception { " + statements + " }";
  }

  private Path jar(Map<String, String> bodies) throws IOException {
    return jar(directory, bodies);
  }

  /** Each key is a class's full name, which may be followed by what it extends. */
  static Path jar(Path directory, Map<String, String> bodies) throws IOException {
    Map<String, String> sources = new HashMap<>();
    bodies.forEach(
        (head, body) -> {
          String name = head.split(" ", 2)[0];
          int dot = name.lastIndexOf('.');
          sources.put(name, CLASS.formatted(name.substring(0, dot), head.substring(dot + 1), body));
        });
    Path jar = Files.createTempDirectory(directory, "jar").resolve("job.jar");
    return Jars.compile(jar, sources, "-cp", Homes.classPath());
  }

  /** By main class, the engine in the table of a check. */
  static Map<String, String> engines(Result check) {
    assertThat(check.stdout()).as(check.stderr()).startsWith("Jar ");
    return check
        .stdout()
        .lines()
        .skip(1)
        .takeWhile(line -> !line.isEmpty())
        .map(line -> line.split(" {2,}"))
        .collect(Collectors.toMap(cells -> cells[1], cells -> cells[2]));
  }

  static String dryRun(Submit submit, Path jar, String main, String... arguments) {
    List<String> lines = submit.flags("--dry-run").jar(jar).run(main, arguments).succeeded();
    return String.join(" ", lines.subList(lines.size() - 2, lines.size()));
  }

  @Test
  void onlyCodeThatCanRunSendsAJobAway() throws IOException {
    Map<String, String> classes = new HashMap<>();
    String tools = "static void batch() {%s} static void stream() {%s}".formatted(QUERY, STREAM);
    classes.put("a.b.Tools", tools);
    classes.put("a.b.Step", "void run() {} void unused() {}");
    classes.put("a.b.Streaming extends Step", "void run() {%s}".formatted(STREAM));
    classes.put("a.b.Idle extends Step", "void unused() {%s}".formatted(STREAM));
    classes.put("a.b.Task implements Runnable", "public void run() {%s}".formatted(STREAM));
    classes.put("x.y.Facade", "public static void go() { Hidden.go(); }");
    classes.put("x.y.Hidden", "static void go() {%s}".formatted(STREAM));
    classes.put("a.b.DeadMethod", main("Tools.batch();"));
    classes.put(
        "a.b.DeadLambda",
        main(QUERY) + "Runnable unused() { return () -> {%s}; }".formatted(STREAM));
    classes.put("a.b.NeverMade", main("new Step().run();"));
    classes.put("a.b.NeverCalled", main("Step step = new Idle(); step.run();"));
    classes.put("a.b.Calls", main("Tools.stream();"));
    classes.put("a.b.Overrides", main("Step step = new Streaming(); step.run();"));
    classes.put("a.b.CalledBack", main("new Thread(new Task()).start();"));
    classes.put("a.b.InLambda", main("new Thread(() -> {%s}).start();".formatted(STREAM)));
    classes.put("a.b.ByName", main("Class.forName(\"a.b.Task\");"));
    classes.put("a.b.ThroughLibrary", main("x.y.Facade.go();"));
    Result check = beside(SPARK_3).flags("--check", jar(classes)).run();

    check.failedWith(1);
    assertThat(engines(check))
        .hasSize(10)
        .allSatisfy(
            (main, engine) ->
                assertThat(engine)
                    .as(main)
                    .isEqualTo(main.matches(".*(Dead|Never).*") ? "Heddle" : "Spark"));
    assertThat(check.stdout()).contains("x.y.Hidden needs", "(Structured Streaming)");
  }

  @Test
  void whatHeddleLacksOrHasNotTestedSendsAJobAway() throws IOException {
    Map<String, String> classes = new HashMap<>();
    String builder = "SparkSession.builder()%s.getOrCreate().range(1).count();";
    classes.put("a.b.Member", main("new SparkContext().taskScheduler();"));
    classes.put("a.b.Store", main("new SparkContext().statusStore();"));
    classes.put("a.b.Rpc", main("SparkEnv.get().rpcEnv().setupEndpoint(\"mine\", null);"));
    classes.put(
        "a.b.FineHelp", main("new SparkConf(); System.err.println(\"spark://HOST:PORT\");"));
    classes.put("a.b.Master", main("new SparkConf().setMaster(\"spark://host:7077\");"));
    classes.put("a.b.Plugins", main("new SparkConf().set(\"spark.plugins\", arguments[0]);"));
    classes.put(
        "a.b.Extension", main(builder.formatted(".config(\"spark.sql.extensions\", \"x.Y\")")));
    classes.put(
        "a.b.Rule",
        main(
            builder.formatted(".withExtensions(all -> { all.injectParser(null); return null; })")));
    classes.put(
        "a.b.FineReading",
        main("new SparkConf().set(\"k\", new SparkConf().get(\"spark.plugins\", \"x\"));"));
    classes.put(
        "a.b.FineMaster",
        main(builder.formatted(".master(\"yarn\").config(\"spark.plugins\", \"\")")));

    assertThat(engines(beside(SPARK_3).flags("--check", jar(classes)).run()))
        .hasSize(10)
        .allSatisfy(
            (main, engine) ->
                assertThat(engine).as(main).isEqualTo(main.contains("Fine") ? "Heddle" : "Spark"));
  }

  @Test
  void withoutAHomeOnlyAJobThatIsSureToFailIsRefused() throws IOException {
    Map<String, String> classes = new HashMap<>();
    String save = "System.out.println(\"saved\");";
    String usage = "if (arguments.length > 5) { System.exit(2); }";
    classes.put("a.b.Report", "void run() { try { %s } finally { %s } }".formatted(QUERY, save));
    classes.put("a.b.Sure", main(usage + save + "new Report().run();"));
    classes.put("a.b.SureOfALibrary", main("new org.joda.time.DateTime();"));
    classes.put("a.b.Branches", main(save + "if (arguments.length > 0) new Report().run();"));
    classes.put("a.b.Catches", main("try { new Report().run(); } catch (LinkageError e) {}"));
    classes.put(
        "a.b.Exits", main("if (arguments.length == 0) System.exit(0); new Report().run();"));
    Path jar = jar(classes);

    assertThat(engines(Submit.local().flags("--check", jar).run()))
        .hasSize(5)
        .allSatisfy(
            (main, engine) ->
                assertThat(engine).as(main).isEqualTo(main.contains("Sure") ? "none" : "Heddle"));
    Result sure = Submit.local().jar(jar).run("a.b.Sure");
    assertThat(sure.failedWith(1))
        .startsWith("Error: a.b.Report needs org.apache.spark.sql.SparkSession.range(long)")
        .contains("Nothing was run", "Set SPARK_HOME")
        .hasLineCount(1);
    assertThat(sure.stdout()).isEmpty();
    Result doubtful = Submit.local().jar(jar).run("a.b.Branches");
    assertThat(doubtful.succeeded()).containsExactly("saved");
    assertThat(doubtful.stderr())
        .startsWith("Warning: It may fail. a.b.Report needs")
        .hasLineCount(1);
  }

  @Test
  void classesThatAreLoadedByNameCount() throws IOException {
    String load = "((Runnable) Class.forName(\"a.b.\" + arguments[0]).newInstance()).run();";
    Path jar =
        jar(
            Map.of(
                "a.b.Dispatcher", main(load),
                "a.b.Plain", main(""),
                "a.b.Batch implements Runnable", "public void run() {%s}".formatted(QUERY),
                "a.b.Live implements Runnable", "public void run() {%s}".formatted(STREAM)));
    Path site = Files.createDirectory(directory.resolve("site"));
    Files.writeString(
        site.resolve("core-site.xml"),
        "<configuration><property><name>k</name><value>\r\n a.b.Live\r\n</value></property></configuration>");

    assertThat(dryRun(beside(SPARK_3), jar, "a.b.Dispatcher", "Batch"))
        .contains("Heddle", "libraries");
    assertThat(dryRun(beside(SPARK_3), jar, "a.b.Dispatcher", "live")).contains("Engine: Spark");
    assertThat(dryRun(beside(SPARK_3).conf("spark.extraListeners", "a.b.Live"), jar, "a.b.Plain"))
        .contains("Engine: Spark");
    assertThat(dryRun(beside(SPARK_3).environment("HADOOP_CONF_DIR", site), jar, "a.b.Plain"))
        .contains("Engine: Spark");
    assertThat(dryRun(beside(SPARK_3), jar, "a.b.Plain")).contains("Engine: Heddle");
  }

  @Tag("slow")
  @Test
  void aVerdictIsKeptUntilAJarChanges() throws IOException {
    Path jar = homes.job("");
    Path cache = directory.resolve("cache");
    for (String date : List.of("2030-01-01", "2030-01-02")) {
      assertThat(dryRun(beside(SPARK_3).environment("XDG_CACHE_HOME", cache), jar, "Job", date))
          .contains("Engine: Heddle");
    }
    assertThat(cache.resolve("heddle/preflight").toFile().list()).hasSize(1);

    Files.copy(homes.job(STREAM), jar, StandardCopyOption.REPLACE_EXISTING);
    assertThat(dryRun(beside(SPARK_3).environment("XDG_CACHE_HOME", cache), jar, "Job"))
        .contains("Engine: Spark");
  }

  @Test
  @Tag("slow")
  void librariesCountWhereverTheyLie() throws IOException {
    Path library = jar(Map.of("x.y.Library", "public static void go() {%s}".formatted(STREAM)));
    Path caller =
        Jars.compile(
            directory.resolve("caller.jar"),
            Map.of("Caller", "public class Caller { %s }".formatted(main("x.y.Library.go();"))),
            "-cp",
            library.toString());
    Path home = homes.withScript(homes.copy(SPARK_3));
    Files.copy(library, home.resolve("jars/library.jar"));
    Submit remote = Submit.client().environment("SPARK_HOME", SPARK_3.home());

    for (Submit submit :
        List.of(
            beside(SPARK_3).flags("--jars", library),
            beside(SPARK_3).flags("--driver-class-path", library),
            Submit.local().environment("SPARK_HOME", home),
            remote.flags("--jars", DependenciesIT.upload(library)))) {
      assertThat(dryRun(submit, caller, "Caller"))
          .startsWith("Engine: Spark Why: x.y.Library needs");
    }
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource
  void theToursStayOnHeddle(Release release) {
    beside(release).flags("--check", release.scalaPrograms()).run().succeeded();
  }
}
