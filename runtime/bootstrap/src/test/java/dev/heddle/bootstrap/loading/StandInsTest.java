package dev.heddle.bootstrap.loading;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StandInsTest {
  private static final String ROW = "org.apache.spark.sql.catalyst.InternalRow";

  private ApplicationClassLoader newLoader() {
    return new ApplicationClassLoader(List.of(), "", false, getClass().getClassLoader());
  }

  @Test
  void whatJobsCommonlyRegisterIsAlwaysFound() throws Exception {
    String name = "[Lorg.apache.spark.util.collection.BitSet;";
    try (ApplicationClassLoader loader = newLoader()) {
      assertThat(Class.forName(name, true, loader).getName()).isEqualTo(name);
    }
  }

  @Test
  void aClassThatRegistersFindsAnyOfSparks(@TempDir Path folder) throws Exception {
    Path source = folder.resolve("Job.java");
    Files.writeString(
        source,
        """
        public class Job {
          public static Object find(String name) throws Exception { return Class.forName(name); }
          public static class Registering {
            public static Object find(String name) throws Exception {
              return registerKryoClasses(Class.forName(name));
            }
            static Object registerKryoClasses(Class<?> type) { return type; }
          }
        }
        """);
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, source.toString()))
        .isZero();
    try (ApplicationClassLoader loader =
        new ApplicationClassLoader(List.of(folder), "", false, getClass().getClassLoader())) {
      assertThatThrownBy(
              () -> loader.loadClass("Job").getMethod("find", String.class).invoke(null, ROW))
          .hasStackTraceContaining("Spark SQL");
      assertThat(
              loader.loadClass("Job$Registering").getMethod("find", String.class).invoke(null, ROW))
          .hasToString("class " + ROW);
    }
  }

  @Test
  void makingAnInstanceOfOneIsExplained() {
    Error failure = new NoSuchMethodError(ROW + ": method 'void <init>()' not found");
    assertThat(UnsupportedApi.explain(failure).orElseThrow()).contains(ROW + " (Spark SQL)");
  }

  @Test
  void theRestOfSparkIsFoundByARegistrator() throws Exception {
    try (ApplicationClassLoader loader = newLoader()) {
      assertThatThrownBy(() -> loader.loadClass(ROW)).hasMessageContaining("Spark SQL");
      StandIns.allow(true);
      try {
        assertThat(Class.forName(ROW, true, loader).getDeclaredMethods()).isEmpty();
        assertThatThrownBy(() -> loader.loadClass("example.Misspelt"))
            .isInstanceOf(ClassNotFoundException.class);
      } finally {
        StandIns.allow(false);
      }
    }
  }
}
