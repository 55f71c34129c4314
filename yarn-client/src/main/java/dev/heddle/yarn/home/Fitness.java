package dev.heddle.yarn.home;

import dev.heddle.bootstrap.settings.ScalaVersion;
import dev.heddle.bootstrap.settings.SparkHome;
import java.io.IOException;
import java.util.Optional;

/** Judges whether Spark's libraries in a home can run on Heddle. */
public final class Fitness {
  private Fitness() {}

  /** Why they cannot, for a program of a Scala version. It completes "The Spark home ...". */
  public static Optional<String> objection(SparkHome home, ScalaVersion scala) throws IOException {
    if (!home.isTestedRelease()) {
      return Optional.of("is " + home + ", and Heddle runs the libraries of " + SparkHome.TESTED);
    }
    if (home.scala() != scala) {
      return Optional.of("is " + home + ", and the application runs with Scala " + scala);
    }
    return Optional.empty();
  }
}
