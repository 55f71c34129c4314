package dev.heddle.integration.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;

/** Builds the jars that tests submit. */
public final class Jars {
  private static Path testClasses;

  private Jars() {}

  /** All of this module's classes, so that any of them with a main can be submitted. */
  public static synchronized Path ofTestClasses() {
    if (testClasses == null) {
      testClasses = pack(Path.of("target/test-classes"), Path.of("target/test-programs.jar"));
    }
    return testClasses;
  }

  /** Compiles sources, given by class name, against the tests' class path and packs them. */
  public static Path compile(Path jar, Map<String, String> sources, String... options) {
    try {
      Path work = Files.createTempDirectory(jar.getParent(), "sources");
      Path classes = work.resolve("classes");
      List<String> arguments = new ArrayList<>(List.of("-proc:none", "-d", classes.toString()));
      arguments.addAll(List.of(options));
      for (Map.Entry<String, String> source : sources.entrySet()) {
        Path file = work.resolve(source.getKey().replace('.', '/') + ".java");
        Files.createDirectories(file.getParent());
        arguments.add(Files.writeString(file, source.getValue()).toString());
      }
      tool("javac", arguments.toArray(new String[0]));
      return pack(classes, jar);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static Path pack(Path directory, Path jar) {
    tool("jar", "cf", jar.toString(), "-C", directory.toString(), ".");
    return jar.toAbsolutePath();
  }

  /** Runs one of the JDK's tools. */
  public static void tool(String name, String... arguments) {
    if (ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments) != 0) {
      throw new IllegalStateException(name + " failed: " + String.join(" ", arguments));
    }
  }
}
