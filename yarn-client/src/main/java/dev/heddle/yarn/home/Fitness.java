package dev.heddle.yarn.home;

import dev.heddle.bootstrap.jvm.RuntimeLayout;
import dev.heddle.bootstrap.settings.ScalaVersion;
import dev.heddle.bootstrap.settings.SparkHome;
import dev.heddle.yarn.linkage.LibraryLinkage;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Judges whether Spark's libraries in a home can run on Heddle. */
public final class Fitness {
  private static final List<String> OF_ONE_RELEASE =
      List.of("spark-sql", "spark-catalyst", "spark-mllib", "spark-graphx", "spark-hive");

  private Fitness() {}

  /**
   * Why the home's libraries cannot run a program of this Scala version. The text completes "The
   * Spark home ...".
   */
  public static Optional<String> objection(
      SparkHome home, ScalaVersion scala, Map<String, String> environment) throws IOException {
    Optional<String> mismatch = home.mismatch(scala);
    if (mismatch.isPresent()) {
      return mismatch;
    }
    Optional<HomeCache> cache = HomeCache.of(home, environment);
    Optional<String> known =
        cache.isPresent() ? UserCache.read(cache.get().verdict()) : Optional.empty();
    if (known.isPresent()) {
      return known.get().isEmpty() ? Optional.empty() : known;
    }
    Optional<String> objection = examine(home);
    if (cache.isPresent()) {
      UserCache.write(cache.get().verdict(), objection.orElse(""));
    }
    return objection;
  }

  /** Looks into a home of a tested release. It runs once for each home and build of Heddle. */
  private static Optional<String> examine(SparkHome home) throws IOException {
    String ending = "_" + home.scala() + "-" + home.release() + ".jar";
    for (String jar : home.jarNames()) {
      for (String library : OF_ONE_RELEASE) {
        if (jar.startsWith(library + "_") && !jar.endsWith(ending)) {
          return Optional.of("is " + home + ", but holds " + jar);
        }
      }
    }
    List<String> missing = LibraryLinkage.missingMembers(home, RuntimeLayout.directory());
    if (missing.isEmpty()) {
      return Optional.empty();
    }
    String others = missing.size() == 1 ? "" : " and " + (missing.size() - 1) + " more";
    return Optional.of(
        "is " + home + ", whose libraries call what Heddle lacks: " + missing.get(0) + others);
  }
}
