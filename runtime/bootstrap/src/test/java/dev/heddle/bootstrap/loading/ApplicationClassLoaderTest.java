package dev.heddle.bootstrap.loading;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ApplicationClassLoaderTest {
  @TempDir static Path root;

  @BeforeAll
  static void compileClasses() throws IOException {
    compile(
        "engine",
        "scala.Both",
        "org.apache.hadoop.Both",
        "guava.Both",
        "guava.All",
        "guava.EngineOnly");
    compile("extra", "guava.All", "codec.ExtraOnly");
    compile(
        "app",
        "scala.Both",
        "org.apache.hadoop.Both",
        "guava.Both",
        "guava.All",
        "org.apache.spark.library.Helper",
        "org.apache.spark.sql.Column");
  }

  @ParameterizedTest
  @CsvSource({
    "scala.Both, engine, engine",
    "org.apache.hadoop.Both, engine, app",
    "guava.Both, app, app",
    "guava.All, extra, app",
    "guava.EngineOnly, engine, engine",
    "org.apache.spark.library.Helper, app, app"
  })
  void classesComeFromTheRightPlace(String name, String byDefault, String userFirst)
      throws Exception {
    assertThat(origin(loader(false).loadClass(name))).endsWith("/" + byDefault + "/");
    assertThat(origin(loader(true).loadClass(name))).endsWith("/" + userFirst + "/");
  }

  @Test
  void aClassOnTheExtraClassPathIsDefinedOnce() throws Exception {
    ClassLoader loader = loader(false);

    assertThat(loader.loadClass("codec.ExtraOnly"))
        .isSameAs(loader.getParent().loadClass("codec.ExtraOnly"));
  }

  @Test
  void aBundledPartOfSparkIsRefused() {
    assertThatThrownBy(() -> loader(true).loadClass("org.apache.spark.sql.Column"))
        .isInstanceOf(ClassNotFoundException.class)
        .hasMessageContaining("Spark SQL");
  }

  @Test
  void theApplicationsOwnServiceHasOnlyItsOwnProviders() throws IOException {
    ClassLoader loader = loader(false);

    assertThat(Collections.list(loader.getResources("META-INF/services/guava.Both")))
        .singleElement()
        .asString()
        .contains("/app/");
    assertThat(Collections.list(loader.getResources("META-INF/services/org.apache.hadoop.Both")))
        .hasSize(2);
  }

  private static ClassLoader loader(boolean userFirst) throws IOException {
    URL[] jvmClassPath = {
      root.resolve("engine").toRealPath().toUri().toURL(),
      root.resolve("extra").toRealPath().toUri().toURL()
    };
    return new ApplicationClassLoader(
        List.of(root.resolve("app")),
        root.resolve("extra").toString(),
        userFirst,
        new URLClassLoader(jvmClassPath, null));
  }

  private static String origin(Class<?> type) {
    return type.getProtectionDomain().getCodeSource().getLocation().getPath();
  }

  private static void compile(String place, String... names) throws IOException {
    Path services = Files.createDirectories(root.resolve(place).resolve("META-INF/services"));
    for (String name : names) {
      int dot = name.lastIndexOf('.');
      Path source =
          Files.writeString(
              root.resolve("Source.java"),
              "package " + name.substring(0, dot) + "; class " + name.substring(dot + 1) + " {}");
      assertThat(
              ToolProvider.findFirst("javac")
                  .orElseThrow()
                  .run(
                      System.out,
                      System.err,
                      "-proc:none",
                      "-d",
                      root.resolve(place).toString(),
                      source.toString()))
          .isZero();
      Files.createFile(services.resolve(name));
    }
  }
}
