package dev.heddle.integration.submit;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.ImmutableSortedSet;
import com.google.gson.Gson;
import dev.heddle.bootstrap.loading.ApplicationClassLoader;
import dev.heddle.integration.harness.Cluster;
import dev.heddle.integration.harness.Result;
import dev.heddle.integration.harness.Submit;
import dev.heddle.integration.harness.Submit.Mode;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slf4j.LoggerFactory;

/** An application brings its own versions of the engine's libraries. */
class LibrariesIT {
  /** The build copies Guava 32, Gson 2.2 and Jackson 2.21 here. */
  private static final Path LIBRARIES = Path.of("target/libraries").toAbsolutePath();

  private static final Path ENGINE = Cluster.HOME.resolve("distribution/target/jars");

  @Tag("slow")
  @ParameterizedTest
  @CsvSource({"LOCAL, false", "LOCAL, true", "CLIENT, false"})
  void onTheExtraClassPath(Mode mode, boolean userFirst) {
    requireOwnVersions(
        withOrder(mode, userFirst)
            .conf("spark.driver.extraClassPath", LIBRARIES + "/*")
            .conf("spark.executorEnv.LIBRARIES", LIBRARIES)
            .conf("spark.executor.extraClassPath", "$LIBRARIES/*"));
  }

  @Tag("slow")
  @ParameterizedTest
  @CsvSource({"CLIENT, true", "CLUSTER, false", "CLUSTER, true"})
  void onTheExtraClassPathInOtherWays(Mode mode, boolean userFirst) {
    onTheExtraClassPath(mode, userFirst);
  }

  @Tag("slow")
  @ParameterizedTest
  @CsvSource({"LOCAL, false", "CLIENT, false", "CLUSTER, true"})
  void amongTheJars(Mode mode, boolean userFirst) {
    requireOwnVersions(withOrder(mode, userFirst).flags("--jars", LIBRARIES + "/*.jar"));
  }

  private static Submit withOrder(Mode mode, boolean userFirst) {
    return Submit.in(mode)
        .conf("spark.driver.userClassPathFirst", userFirst)
        .conf("spark.executor.userClassPathFirst", userFirst);
  }

  private static void requireOwnVersions(Submit submit) {
    String answer = "[1, 2] {\"a\":1} {\"b\":2}, Jackson 2.21.2, Guava 32.1.3-jre, [application]";
    assertThat(submit.run(Versions.class, LIBRARIES.toString()).succeeded())
        .containsExactly(answer, answer);
  }

  @ParameterizedTest
  @CsvSource({"JavaSerializer, false", "KryoSerializer, true"})
  void theEnginesMessagesNeedNoneOfTheApplicationsCopies(String serializer, boolean userFirst) {
    Submit submit =
        withOrder(Mode.CLIENT, userFirst)
            .conf("spark.serializer", "org.apache.spark.serializer." + serializer)
            .flags("--jars", ENGINE + "/{stream,commons-math3,kryo,scala,guava,protobuf}-*.jar");
    assertThat(submit.run(Estimates.class).succeeded()).containsExactly("7 {0=4, 1=3} 10 50");
  }

  @Test
  void jarsThatComeFirstMayHoldHadoopAndLogging(@TempDir Path directory) {
    Result result =
        withOrder(Mode.LOCAL, true)
            .flags("--jars", ENGINE + "/{hadoop,slf4j,log4j}-*.jar")
            .run(SaveAndLog.class, "file:" + directory.resolve("saved"));
    assertThat(result.succeeded()).containsExactly("[1, 2]", "bound: true");
    assertThat(result.stderr()).doesNotContain("SLF4J(");
  }

  /** A library that the loader does not know of would be split. */
  @Test
  void theLoaderKnowsEveryLibraryOfTheEngine() throws Exception {
    List<Path> jars;
    try (Stream<Path> files = Files.list(ENGINE)) {
      jars = files.filter(file -> file.toString().endsWith(".jar")).toList();
    }
    Set<String> unknown = new TreeSet<>();
    for (Path jar : jars) {
      String name = jar.getFileName().toString();
      List<String> classes = classesOf(jar);
      if (classes.isEmpty()
          || name.matches("(heddle|relocated|scala|.*annotations|jspecify|jsr305).*")) {
        continue;
      }
      // A jar that is added after a known library was asked for leaves that library the engine's.
      try (ApplicationClassLoader loader =
          new ApplicationClassLoader(List.of(), "", false, getClass().getClassLoader())) {
        String file = classes.get(0).replace('.', '/') + ".class";
        URL engines = loader.getResource(file);
        loader.addJar(jar);
        if (!loader.getResource(file).toString().equals(engines.toString())) {
          unknown.add(name);
        }
      }
    }
    assertThat(jars).hasSizeGreaterThan(50);
    assertThat(unknown).isEmpty();
  }

  static List<String> classesOf(Path jar) throws IOException {
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      return zip.stream()
          .map(ZipEntry::getName)
          .filter(name -> name.endsWith(".class") && !name.contains("-"))
          .map(name -> name.replaceFirst("\\.class$", "").replace('/', '.'))
          .toList();
    }
  }

  /** Uses the libraries, and links each of their classes, on the driver and in a task. */
  static final class Versions {
    public static void main(String[] arguments) throws Exception {
      try (JavaSparkContext sc = new JavaSparkContext()) {
        System.out.println(describe(arguments[0]));
        System.out.println(sc.parallelize(List.of(arguments), 1).map(Versions::describe).first());
      }
    }

    private static String describe(String directory) throws Exception {
      ClassLoader application = Thread.currentThread().getContextClassLoader();
      // Gson 2.2 lacks this one, so it comes from the engine's version.
      List<String> names = new ArrayList<>(List.of("com.google.gson.Strictness"));
      for (String file : Path.of(directory).toFile().list()) {
        names.addAll(classesOf(Path.of(directory, file)));
      }
      Set<String> loaders = new TreeSet<>();
      for (String name : names) {
        Class<?> type = Class.forName(name, false, application);
        type.getDeclaredConstructors();
        loaders.add(type.getClassLoader() == application ? "application" : name);
      }
      String metadata = "META-INF/maven/com.google.guava/guava/pom.properties";
      Properties guava = new Properties();
      try (InputStream in = application.getResourceAsStream(metadata)) {
        guava.load(in);
      }
      return "%s %s %s, Jackson %s, Guava %s, %s"
          .formatted(
              ImmutableSortedSet.of(2, 1),
              new Gson().toJson(Map.of("a", 1), Map.class),
              new ObjectMapper().writeValueAsString(Map.of("b", 2)),
              new ObjectMapper().version(),
              guava.getProperty("version"),
              loaders);
    }
  }

  static final class SaveAndLog {
    public static void main(String[] arguments) {
      boolean bound = LoggerFactory.getLogger("application").isErrorEnabled();
      try (JavaSparkContext sc = new JavaSparkContext()) {
        sc.hadoopConfiguration().set("io.file.buffer.size", "8192");
        sc.parallelize(List.of(1, 2), 1).saveAsTextFile(arguments[0]);
        System.out.println(sc.textFile(arguments[0]).collect());
        System.out.println("bound: " + bound);
      }
    }
  }

  /** Calls what the engine does with stream-lib and Commons Math. */
  static final class Estimates {
    public static void main(String[] arguments) {
      try (JavaSparkContext sc = new JavaSparkContext()) {
        JavaRDD<Integer> rows = sc.parallelize(IntStream.range(0, 100).boxed().toList(), 3);
        JavaRDD<Integer> days = rows.map(row -> row % 7);
        System.out.printf(
            "%d %s %d %d%n",
            days.countApproxDistinct(0.01),
            new TreeMap<>(days.keyBy(day -> day % 2).countApproxDistinctByKey(0.01).collectAsMap()),
            rows.takeSample(true, 10, 7).size(),
            rows.keyBy(row -> 0).sampleByKeyExact(true, Map.of(0, 0.5), 7).count());
      }
    }
  }
}
