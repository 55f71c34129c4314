package dev.heddle.integration.api;

import dev.heddle.integration.harness.Cluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A release of Spark, and the Scala programs that were compiled against it. */
public enum Release {
  SPARK_3("spark-3", "2.12"),
  SPARK_4("spark-4", "2.13");

  private final Path built;
  private final Path benchmarks;
  private final Path home;
  private final String scalaVersion;

  Release(String module, String scalaVersion) {
    this.built = Cluster.HOME.resolve("scala-programs").resolve(module).resolve("target");
    this.benchmarks = Cluster.HOME.resolve("scala-benchmarks").resolve(module).resolve("target");
    this.home = Cluster.HOME.resolve("spark-homes").resolve(module).resolve("target/home");
    this.scalaVersion = scalaVersion;
  }

  public Path scalaPrograms() {
    return built.resolve("scala-programs.jar");
  }

  /** The programs that need Spark's libraries. */
  public Path libraryPrograms() {
    return built.resolve("scala-programs-libraries.jar");
  }

  /** The Scala programs of {@code scripts/benchmark}. */
  public Path benchmarkPrograms() {
    return benchmarks.resolve("scala-benchmarks.jar");
  }

  /** An installation of this Spark, with SQL, MLlib and GraphX. */
  public Path home() {
    return home;
  }

  public String scalaVersion() {
    return scalaVersion;
  }

  /** The jars of this Spark and of all that it needs. */
  public String classPath() throws IOException {
    return Files.readString(built.resolve("spark.classpath"));
  }
}
