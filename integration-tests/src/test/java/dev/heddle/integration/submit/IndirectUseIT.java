package dev.heddle.integration.submit;

import static dev.heddle.integration.api.Release.SPARK_3;
import static dev.heddle.integration.submit.PreflightIT.QUERY;
import static dev.heddle.integration.submit.PreflightIT.STREAM;
import static dev.heddle.integration.submit.PreflightIT.beside;
import static dev.heddle.integration.submit.PreflightIT.dryRun;
import static dev.heddle.integration.submit.PreflightIT.engines;
import static dev.heddle.integration.submit.PreflightIT.jar;
import static dev.heddle.integration.submit.PreflightIT.main;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.integration.harness.Jars;
import dev.heddle.integration.harness.Submit;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The preflight sees what a job uses through reflection, manifests, files and options. */
class IndirectUseIT {
  private static final String STREAMING = "public void run() {%s}".formatted(STREAM);
  private static final String CONTEXT = "new SparkContext();";

  @TempDir Path directory;

  private void add(Path jar, String name, String text) throws IOException {
    Files.writeString(directory.resolve(name), text);
    Jars.tool("jar", "uf", jar.toString(), "-C", directory.toString(), name);
  }

  @Test
  void whatAFrameworkOrAHelperCallsCounts() throws IOException {
    Map<String, String> classes = new HashMap<>();
    String retained =
        "@java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME)";
    classes.put(
        "x.y.Frame",
        retained
            + """
        public @interface Use { Class<?>[] value() default {}; }
        public static void boot(String name) throws Exception { Class.forName(name).newInstance(); }
        """);
    classes.put("a.b.Live implements Runnable", STREAMING);
    classes.put("a.b.Tools", "void unused() {%s}".formatted(STREAM));
    classes.put("a.b.Value", main(CONTEXT) + "@x.y.Frame.Use(Live.class) int commands;");
    classes.put("a.b.Injected", main(CONTEXT) + "@x.y.Frame.Use Live step;");
    classes.put("a.b.Command", main(CONTEXT) + "@x.y.Frame.Use void go() {%s}".formatted(STREAM));
    classes.put("a.b.Scanned", main("x.y.Frame.boot(arguments[0]);"));
    classes.put(
        "a.b.ByHadoop",
        main(
            CONTEXT
                + """
        var conf = new org.apache.hadoop.conf.Configuration();
        ((Runnable) conf.getClassByName(arguments[0]).newInstance()).run();
        """));
    classes.put(
        "a.b.InTwoSteps",
        main("((Runnable) make(Class.forName(arguments[0]))).run();")
            + "static Object make(Class<?> type) throws Exception { return type.newInstance(); }");
    classes.put(
        "a.b.Key",
        main("new SparkConf().set(key, arguments[0]);") + "static String key = \"spark.plugins\";");
    classes.put(
        "a.b.Extension",
        main("SparkSession.builder().config(\"spark.sql.extensions\", arguments[0]);" + QUERY));
    classes.put("a.b.FineTag", main("scala.reflect.ClassTag.apply(Tools.class);"));
    classes.put("a.b.FineLogger", main("org.slf4j.LoggerFactory.getLogger(Live.class);"));
    classes.put("a.b.FineJdk", main("com.sun.tools.attach.VirtualMachine.list();"));

    assertThat(engines(beside(SPARK_3).flags("--check", jar(directory, classes)).run()))
        .hasSize(11)
        .allSatisfy(
            (main, engine) ->
                assertThat(engine).as(main).isEqualTo(main.contains("Fine") ? "Heddle" : "Spark"));
  }

  @Test
  void aConfigurationFileMayNameTheJob() throws IOException {
    String load = "((Runnable) Class.forName(System.getProperty(\"job\")).newInstance()).run();";
    Path jar =
        jar(directory, Map.of("a.b.Runner", main(load), "x.y.Live implements Runnable", STREAMING));
    Path file = Files.writeString(directory.resolve("job.yaml"), "job: none");

    assertThat(dryRun(beside(SPARK_3), jar, "a.b.Runner", "--file=" + file))
        .contains("Engine: Heddle");
    Files.writeString(file, "job: 'x.y.Live'");
    assertThat(dryRun(beside(SPARK_3), jar, "a.b.Runner", "--file=" + file))
        .contains("x.y.Live needs");
    add(jar, "application.conf", "job = \"x.y.Live\"");
    assertThat(dryRun(beside(SPARK_3), jar, "a.b.Runner")).contains("x.y.Live needs");
  }

  @Test
  void aManifestMayNameTheLibraries() throws IOException {
    Path library = jar(directory, Map.of("x.y.Library", "public static String NAME = \"found\";"));
    String source =
        "public class Thin { %s }".formatted(main("System.out.println(x.y.Library.NAME);"));
    Path thin =
        Jars.compile(
            directory.resolve("thin.jar"), Map.of("Thin", source), "-cp", library.toString());
    Path manifest =
        Files.writeString(directory.resolve("manifest"), "Class-Path: thin.jar a%20library.jar\n");
    Jars.tool("jar", "ufm", thin.toString(), manifest.toString());

    assertThat(Submit.local().jar(thin).run("Thin").failedWith(1)).contains("Nothing was run");
    Files.move(library, directory.resolve("a library.jar"));
    assertThat(Submit.local().jar(thin).run("Thin").succeeded()).containsExactly("found");
  }

  @Test
  void aProgramThatNeverEndsIsNotSureToFail() throws IOException {
    Path jar =
        jar(
            directory,
            Map.of(
                "a.b.Polls",
                main("while (true) { if (arguments.length > 0) %s }".formatted(QUERY))));

    assertThat(dryRun(Submit.local(), jar, "a.b.Polls")).contains("Engine: Heddle", "It may fail");
  }

  @Test
  void whatHeddleWouldRefuseLaterSendsAJobAway() throws IOException {
    Path jar = jar(directory, Map.of("a.b.Plain", main("")));
    Path namesake = Files.copy(jar, directory.resolve("job.jar"));

    assertThat(dryRun(beside(SPARK_3).flags("--files", jar + "," + namesake), jar, "a.b.Plain"))
        .contains("Engine: Spark", "would be called job.jar");
    assertThat(
            dryRun(
                beside(SPARK_3).flags("--driver-java-options", "-Dspark.plugins=x.Y"),
                jar,
                "a.b.Plain"))
        .contains("Engine: Spark", "spark.plugins (from JVM option)");
    assertThat(dryRun(beside(SPARK_3), jar, "a.b.Plain", "--on=spark://host:7077"))
        .contains("Engine: Spark", "The argument spark://host:7077 names a master");
  }

  @Test
  void deltasOptimizedWritesSendAJobAway() throws IOException {
    Path delta =
        Files.move(
            jar(directory, Map.of("io.delta.sql.DeltaSparkSessionExtension", "")),
            directory.resolve("delta-spark_2.12-3.3.2.jar"));
    String write = "SparkSession.active().range(1).write().option(\"optimizeWrite\", %s).save();";
    String alter =
        "SparkSession.active().sql(\"ALTER TABLE t SET TBLPROPERTIES ('delta.autoOptimize.optimizeWrite' = '%s')\");";
    Path jar =
        jar(
            directory,
            Map.of(
                "a.b.Option", main(write.formatted(true)),
                "a.b.Property", main(alter.formatted(true)),
                "a.b.Off", main(write.formatted(false) + alter.formatted(false))));

    assertThat(engines(beside(SPARK_3).flags("--jars", delta, "--check", jar).run()))
        .isEqualTo(Map.of("a.b.Option", "Spark", "a.b.Property", "Spark", "a.b.Off", "Heddle"));
  }

  @Test
  void aDamagedVerdictIsMadeAgain() throws IOException {
    Path jar = jar(directory, Map.of("a.b.Live", main(STREAM)));
    Path cache = directory.resolve("cache");
    String first = dryRun(beside(SPARK_3).environment("XDG_CACHE_HOME", cache), jar, "a.b.Live");

    File[] verdicts = cache.resolve("heddle/preflight").toFile().listFiles();
    assertThat(verdicts).hasSize(1);
    Files.write(verdicts[0].toPath(), new byte[] {-1});

    assertThat(dryRun(beside(SPARK_3).environment("XDG_CACHE_HOME", cache), jar, "a.b.Live"))
        .isEqualTo(first);
  }
}
