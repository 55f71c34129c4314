package dev.heddle.integration.submit;

import static dev.heddle.integration.api.Release.SPARK_3;

import dev.heddle.integration.api.Release;
import dev.heddle.integration.harness.Jars;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes Spark homes that a test may change, and thin jars that are compiled against Spark 3.5. */
record Homes(Path directory) {
  private static final String JOB =
      """
      import java.util.*;
      import org.apache.spark.*;
      import org.apache.spark.api.java.*;
      import org.apache.spark.sql.*;

      public class Job {
        public static void main(String[] arguments) throws Exception { %s }

        /** The name of the jar that a class came from. */
        static String jarOf(Class<?> type) {
          String path = type.getProtectionDomain().getCodeSource().getLocation().getPath();
          return path.substring(path.lastIndexOf('/') + 1);
        }
      }
      """;

  /** A jar whose class {@code Job} has these statements as its main method. */
  Path job(String statements) throws IOException {
    Path jar = Files.createTempDirectory(directory, "job").resolve("job.jar");
    return Jars.compile(jar, Map.of("Job", JOB.formatted(statements)), "-cp", classPath());
  }

  static String classPath() throws IOException {
    try (Stream<Path> jars = Files.list(SPARK_3.home().resolve("jars"))) {
      return jars.map(Path::toString).collect(Collectors.joining(":"));
    }
  }

  /** Links to a release's jars, with an empty conf directory. */
  Path copy(Release release) throws IOException {
    Path home = Files.createTempDirectory(directory, "a home");
    Files.createDirectory(home.resolve("conf"));
    Path copies = Files.createDirectory(home.resolve("jars"));
    try (Stream<Path> jars = Files.list(release.home().resolve("jars"))) {
      for (Path jar : jars.toList()) {
        Files.createSymbolicLink(copies.resolve(jar.getFileName()), jar);
      }
    }
    return home;
  }

  /** Lets a copy run Spark itself. */
  Path withScript(Path home) throws IOException {
    Path script = Files.createDirectory(home.resolve("bin")).resolve("spark-submit");
    Files.copy(
        SPARK_3.home().resolve("bin/spark-submit"), script, StandardCopyOption.COPY_ATTRIBUTES);
    return home;
  }

  /** A copy of Spark 3.5 in which the jars that start with a prefix name another release. */
  Path relabelled(String prefix, String release) throws IOException {
    Path home = copy(SPARK_3);
    try (Stream<Path> jars = Files.list(home.resolve("jars"))) {
      for (Path jar : jars.toList()) {
        String name = jar.getFileName().toString();
        if (name.startsWith(prefix)) {
          Files.move(jar, jar.resolveSibling(name.replaceFirst("3\\.5\\.\\d+", release)));
        }
      }
    }
    return home;
  }
}
