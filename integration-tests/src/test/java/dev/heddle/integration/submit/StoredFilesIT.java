package dev.heddle.integration.submit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.integration.harness.Cluster;
import dev.heddle.integration.harness.Submit;
import java.io.File;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Release 0.1.0 stored files with Scala 2.13. A Java job beside Spark 3 reads them with 2.12. */
class StoredFilesIT {
  private static final String SETTING = "spark.heddle.scalaVersion";

  /** Prints the object file and the checkpoint in each directory below its argument. */
  public static final class Reader {
    public static void main(String[] arguments) {
      try (JavaSparkContext context = new JavaSparkContext(new SparkConf())) {
        for (String name : List.of("tuples", "options", "groups")) {
          String directory = arguments[0] + "/" + name;
          System.out.println(context.objectFile(directory + "/objects").collect());
          System.out.println(context.checkpointFile(directory + "/checkpoint").collect());
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"2.12", "2.13"})
  void scalasValuesOpenWithEitherLibrary(String scala) {
    String stored = Path.of("src/test/resources/stored").toAbsolutePath().toString();
    String tuples = "[(a,1,(2,x)), (1,2,3,4), (1), (1,2,3,4,5)]";
    String options = "[Some(a), None, Optional[1]]";
    List<String> lines = Submit.local().conf(SETTING, scala).run(Reader.class, stored).succeeded();
    assertThat(lines).hasSize(6).startsWith(tuples, tuples, options, options);
    assertThat(lines.subList(4, 6)).allMatch(line -> line.matches("\\[\\(1,\\w*[(\\[]2.*"));
  }

  /** Runs the API's test of every layout that a checkpoint can hold, in this JVM. */
  public static final class EveryLayout {
    public static void main(String[] arguments) throws ReflectiveOperationException {
      Class<?> test = Class.forName("dev.heddle.api.context.StoredCheckpointTest");
      Constructor<?> constructor = test.getDeclaredConstructor();
      Method method =
          test.getDeclaredMethod("aStoredCheckpointGivesItsRecords", int.class, String.class);
      constructor.setAccessible(true);
      method.setAccessible(true);
      for (int format = 1; format <= 2; format++) {
        method.invoke(constructor.newInstance(), format, "JavaSerializer");
        method.invoke(constructor.newInstance(), format, "KryoSerializer");
      }
      System.out.println(scala.util.Properties.versionNumberString());
    }
  }

  @Test
  void everyLayoutOfACheckpointOpensWith212() throws Exception {
    Path assertions =
        Path.of(Assertions.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    Path tests = Cluster.HOME.resolve("spark-api/target/test-classes");
    assertThat(
            Submit.local()
                .conf(SETTING, "2.12")
                .flags("--driver-class-path", tests + File.pathSeparator + assertions)
                .run(EveryLayout.class)
                .succeeded())
        .singleElement()
        .asString()
        .startsWith("2.12.");
  }
}
