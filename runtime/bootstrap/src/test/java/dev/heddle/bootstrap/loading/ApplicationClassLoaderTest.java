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
import java.util.Map;
import java.util.spi.ToolProvider;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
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
        "com.google.common.Both",
        "com.google.common.All",
        "com.google.common.EngineOnly",
        "com.google.gson.Both",
        "com.fasterxml.jackson.annotation.Both",
        "io.netty.Both",
        "io.netty.EngineOnly");
    compile(
        "extra",
        "com.google.common.All",
        "com.google.common.ExtraOnly",
        "com.google.gson.Both",
        "org.apache.hadoop.Both",
        "org.apache.hadoop.Added",
        "org.apache.hadoop.hbase.Table",
        "codec.ExtraOnly");
    compile("plain", "codec.ExtraOnly");
    compile("late", "io.netty.Both");
    compile(
        "app",
        "scala.Both",
        "org.apache.hadoop.Both",
        "com.google.common.Both",
        "com.google.common.All",
        "com.fasterxml.jackson.annotation.Both",
        "org.apache.spark.library.Helper",
        "org.apache.spark.sql.Column");
  }

  @ParameterizedTest
  @CsvSource({
    "scala.Both, engine, engine",
    "org.apache.hadoop.Both, engine, app",
    "com.google.common.Both, app, app",
    "com.google.common.All, extra, app",
    "com.google.common.EngineOnly, engine, engine",
    "com.google.gson.Both, extra, extra",
    "com.fasterxml.jackson.annotation.Both, engine, engine",
    "org.apache.spark.library.Helper, app, app"
  })
  void classesComeFromTheRightPlace(String name, String byDefault, String userFirst)
      throws Exception {
    assertThat(origin(loader(false).loadClass(name))).contains("/" + byDefault + "/");
    assertThat(origin(loader(true).loadClass(name))).contains("/" + userFirst + "/");
  }

  @ParameterizedTest
  @CsvSource({
    "com.google.common.All, true",
    "com.google.common.ExtraOnly, true",
    "com.google.common.EngineOnly, true",
    "codec.ExtraOnly, true",
    "org.apache.hadoop.hbase.Table, true",
    "org.apache.hadoop.Added, false",
    "io.netty.EngineOnly, false"
  })
  void allThatMayLinkToABroughtLibraryHasItsLoader(String name, boolean own) throws Exception {
    for (ClassLoader loader : List.of(loader(false), loader(true))) {
      assertThat(loader.loadClass(name).getClassLoader())
          .isSameAs(own ? loader : loader.getParent());
    }
  }

  @Test
  void withNoLibraryBroughtAClassOnTheExtraClassPathIsDefinedOnce() throws Exception {
    ClassLoader loader = loader(List.of(), "plain", false);

    assertThat(loader.loadClass("codec.ExtraOnly"))
        .isSameAs(loader.getParent().loadClass("codec.ExtraOnly"));
  }

  @Test
  void aJarThatComesLaterDoesNotSplitALibraryInUse() throws Exception {
    ApplicationClassLoader unused = loader(false);
    ApplicationClassLoader used = loader(false);
    used.loadClass("io.netty.EngineOnly");
    unused.addJar(root.resolve("late"));
    used.addJar(root.resolve("late"));

    assertThat(unused.loadClass("io.netty.Both").getClassLoader()).isSameAs(unused);
    assertThat(used.loadClass("io.netty.Both").getClassLoader()).isSameAs(used.getParent());
  }

  @Test
  void aJarNeedsNoEntriesForItsDirectories() throws Exception {
    Path jar = root.resolve("no directories.jar");
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar))) {
      out.putNextEntry(new ZipEntry("io/netty/Both.class"));
      Files.copy(root.resolve("late/io/netty/Both.class"), out);
    }
    ClassLoader loader = loader(List.of(jar), "plain", false);

    assertThat(loader.loadClass("io.netty.EngineOnly").getClassLoader()).isSameAs(loader);
  }

  @Test
  void aBroughtLibraryHasItsOwnResources() throws IOException {
    ClassLoader loader = loader(false);

    assertThat(loader.getResource("com/google/common/Both.txt")).asString().contains("/app/");
    assertThat(Collections.list(loader.getResources("com/google/common/Both.txt"))).hasSize(1);
    assertThat(loader.getResource("org/apache/hadoop/Both.txt")).asString().contains("/engine/");
  }

  @Test
  void aContainerExpandsVariablesInTheExtraClassPath() {
    assertThat(ExtraClassPath.expand("$A/*:${A}b<CPS>{{A}}/$UNSET", Map.of("A", "/$a")))
        .isEqualTo("/$a/*:/$ab:/$a/");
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

    assertThat(Collections.list(loader.getResources("META-INF/services/com.google.common.Both")))
        .singleElement()
        .asString()
        .contains("/app/");
    assertThat(Collections.list(loader.getResources("META-INF/services/org.apache.hadoop.Both")))
        .hasSize(3);
  }

  private static ApplicationClassLoader loader(boolean userFirst) throws IOException {
    return loader(List.of(root.resolve("app")), "extra", userFirst);
  }

  private static ApplicationClassLoader loader(List<Path> jars, String extra, boolean userFirst)
      throws IOException {
    URL[] jvmClassPath = {
      root.resolve("engine").toRealPath().toUri().toURL(),
      root.resolve(extra).toRealPath().toUri().toURL()
    };
    return new ApplicationClassLoader(
        jars, root.resolve(extra).toString(), userFirst, new URLClassLoader(jvmClassPath, null));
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
      Files.createFile(root.resolve(place).resolve(name.replace('.', '/') + ".txt"));
    }
  }
}
