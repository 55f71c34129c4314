package dev.heddle.bootstrap.jvm;

import dev.heddle.bootstrap.settings.ScalaVersion;
import dev.heddle.bootstrap.settings.SparkHome;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * What a JVM's class path is made of. The launcher chooses it, and containers get their
 * submitter's.
 *
 * @param home absent only if nothing is borrowed
 */
public record Arrangement(ScalaVersion scala, Borrowing borrowing, Optional<SparkHome> home) {
  /** What is taken from the Spark home. */
  public enum Borrowing {
    /** Heddle runs alone. */
    NOTHING,
    /** Heddle runs alone, and the application's class loader has the home's third-party jars. */
    THIRD_PARTY_JARS,
    /** One class path holds Heddle's API, its engine, and then all of the home's jars. */
    LIBRARIES
  }

  private static final String PROPERTY = "heddle.arrangement";

  /** Spark itself, and what must be the engine's because its types cross to the application. */
  private static final String NEVER_LENT =
      "(spark-|scala-library|hadoop-(client|common|yarn)|kryo|chill|minlog|objenesis|.*log4j|.*slf4j).*";

  private static final Arrangement CURRENT =
      parse(System.getProperty(PROPERTY, ScalaVersion.current() + ":" + Borrowing.NOTHING))
          .with(ScalaVersion.current());

  public static Arrangement alone(ScalaVersion scala, Optional<SparkHome> home) {
    return new Arrangement(scala, Borrowing.NOTHING, home);
  }

  /** This JVM's arrangement. */
  public static Arrangement current() {
    return CURRENT;
  }

  /** Reads what {@link #toString} wrote. */
  public static Arrangement parse(String text) {
    String[] parts = text.split(":", 5);
    return new Arrangement(
        ScalaVersion.parse(parts[0]),
        Borrowing.valueOf(parts[1]),
        parts.length == 2
            ? Optional.empty()
            : Optional.of(
                new SparkHome(ScalaVersion.parse(parts[2]), parts[3], Path.of(parts[4]))));
  }

  public Arrangement with(ScalaVersion other) {
    return new Arrangement(other, borrowing, home);
  }

  public boolean borrows() {
    return borrowing != Borrowing.NOTHING;
  }

  public boolean hasSparkLibraries() {
    return borrowing == Borrowing.LIBRARIES;
  }

  /** The release that programs are told: the home's, unless that is for another Scala. */
  public String sparkRelease() {
    return home.isPresent() && home.get().scala() == scala
        ? home.get().release()
        : scala.sparkRelease();
  }

  /** The jars of Heddle's directory that lead the class path. */
  public List<String> ownJars() {
    return hasSparkLibraries()
        ? RuntimeLayout.jarsBeforeSpark(scala)
        : List.of(RuntimeLayout.mainJar(scala));
  }

  /** Whether Heddle's libraries are on the class path under their own names, Hadoop among them. */
  public boolean usesMainJar() {
    return !hasSparkLibraries() || homeLacksHadoop();
  }

  /** Whether Spark's libraries are those of a build that leaves Hadoop to the cluster. */
  public boolean homeLacksHadoop() {
    return hasSparkLibraries() && !home.orElseThrow().hasHadoop();
  }

  /**
   * The class path on this machine. Heddle's jars come first, as class-data sharing requires.
   *
   * @param extra the extraClassPath setting, which precedes a home's jars as it does on Spark
   * @param rest entries that follow them, of which the empty ones are dropped
   */
  public String classPath(Path heddleJars, String extra, List<String> rest) {
    return classPath(heddleJars, home.isPresent() ? home.get().jars() : heddleJars, extra, rest);
  }

  /** Like {@link #classPath}, relative to a container's working directory. */
  public String containerClassPath(String extra, List<String> rest) {
    return classPath(
        Path.of(RuntimeLayout.CONTAINER_DIRECTORY),
        Path.of(RuntimeLayout.CONTAINER_SPARK_JARS),
        extra,
        rest);
  }

  private String classPath(Path heddleJars, Path sparkJars, String extra, List<String> rest) {
    List<String> entries = new ArrayList<>();
    for (String jar : ownJars()) {
      entries.add(heddleJars.resolve(jar).toString());
    }
    entries.add(extra);
    for (String jar : hasSparkLibraries() ? home.orElseThrow().jarNames() : List.<String>of()) {
      entries.add(sparkJars.resolve(jar).toString());
    }
    entries.addAll(rest);
    if (homeLacksHadoop()) {
      entries.add(heddleJars.resolve(RuntimeLayout.mainJar(scala)).toString());
    }
    entries.removeAll(List.of(""));
    return String.join(File.pathSeparator, entries);
  }

  /** Whether the class archive fits this extra class path. A misfit turns off the JDK's too. */
  public boolean sharesClassesWith(String extra) {
    return !hasSparkLibraries() || extra.isEmpty();
  }

  /** The home's jars that only the application's class loader has. */
  public List<Path> lentJars() {
    List<Path> jars = new ArrayList<>();
    if (borrowing == Borrowing.THIRD_PARTY_JARS) {
      SparkHome lender = home.orElseThrow();
      Pattern kept =
          Pattern.compile(NEVER_LENT + (lender.scala() == scala ? "" : "|scala-.*|.*_2\\.1\\d-.*"));
      for (String name : lender.jarNames()) {
        if (!kept.matcher(name).matches()) {
          jars.add(lender.jars().resolve(name));
        }
      }
    }
    return jars;
  }

  /** The option that tells a JVM on this machine of its arrangement, unless there is no home. */
  public List<String> options() {
    return home.isEmpty() ? List.of() : List.of("-D" + PROPERTY + "=" + this);
  }

  /** Like {@link #options}, for a JVM in a container. */
  public List<String> containerOptions() {
    if (home.isEmpty()) {
      return List.of();
    }
    Path jars = Path.of(RuntimeLayout.CONTAINER_SPARK_JARS);
    SparkHome shipped = new SparkHome(home.get().scala(), home.get().release(), jars);
    return new Arrangement(scala, borrowing, Optional.of(shipped)).options();
  }

  @Override
  public String toString() {
    String text = scala + ":" + borrowing;
    return home.isEmpty()
        ? text
        : text + ":" + home.get().scala() + ":" + home.get().release() + ":" + home.get().jars();
  }
}
