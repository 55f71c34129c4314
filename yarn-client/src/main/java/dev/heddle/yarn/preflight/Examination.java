package dev.heddle.yarn.preflight;

import dev.heddle.bootstrap.jvm.AddedJars;
import dev.heddle.bootstrap.jvm.Arrangement;
import dev.heddle.bootstrap.jvm.Arrangement.Borrowing;
import dev.heddle.bootstrap.jvm.RuntimeLayout;
import dev.heddle.bootstrap.loading.ExtraClassPath;
import dev.heddle.bootstrap.settings.ApplicationSettings;
import dev.heddle.bootstrap.settings.InvalidSettingException;
import dev.heddle.bootstrap.settings.JvmSettings;
import dev.heddle.bootstrap.settings.ScalaVersion;
import dev.heddle.bootstrap.settings.Setting;
import dev.heddle.bootstrap.settings.SparkHome;
import dev.heddle.bootstrap.settings.YarnSettings;
import dev.heddle.yarn.home.Fitness;
import dev.heddle.yarn.linkage.JobJars;
import dev.heddle.yarn.linkage.ManifestClassPath;
import dev.heddle.yarn.linkage.ProgramJar;
import dev.heddle.yarn.reach.Hints;
import dev.heddle.yarn.reach.JobClasses;
import dev.heddle.yarn.reach.JobClasses.Place;
import dev.heddle.yarn.reach.MainClasses;
import dev.heddle.yarn.reach.Reach;
import dev.heddle.yarn.reach.Roots;
import dev.heddle.yarn.reach.SiteFiles;
import dev.heddle.yarn.version.CallersHome;
import dev.heddle.yarn.version.ScalaChoice;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads a job's code without running it, and judges it against Heddle and the Spark home. */
final class Examination {
  private static final Setting<String> LIBRARIES = ApplicationSettings.SPARK_LIBRARIES;

  private final Candidate job;
  private final JobJars jars;
  private final boolean canFetch;
  private final Optional<SparkHome> home;
  private final SiteFiles site;

  /**
   * @param canFetch whether the verdict may be left unsettled until the unread jars are fetched
   */
  Examination(Candidate job, JobJars jars, boolean canFetch) {
    this.job = job;
    this.jars = jars;
    this.canFetch = canFetch && !jars.unread().isEmpty();
    this.home = job.home();
    this.site = new SiteFiles(job.environment());
  }

  static List<Path> extraClassPath(Candidate job) {
    return ExtraClassPath.entries(job.settings().get(JvmSettings.DRIVER_CLASS_PATH));
  }

  /** The jars that were added to Heddle's, and SPARK_DIST_CLASSPATH. */
  static List<Path> distributionClassPath(Candidate job) {
    List<Path> entries = new ArrayList<>(AddedJars.in(RuntimeLayout.directory()));
    entries.addAll(
        ExtraClassPath.entries(job.environment().getOrDefault("SPARK_DIST_CLASSPATH", "")));
    return entries;
  }

  Verdict verdict() throws IOException {
    List<ProgramJar> opened = new ArrayList<>();
    List<Path> others = distributionClassPath(job);
    List<Path> paths = new ArrayList<>(jars.atHand());
    paths.addAll(extraClassPath(job));
    paths.addAll(ManifestClassPath.of(paths));
    try {
      for (Path path : paths) {
        try {
          opened.add(new ProgramJar(path));
        } catch (IOException notAJar) {
          others.add(path);
        }
      }
      return verdict(opened, others);
    } catch (InvalidSettingException reason) {
      return Verdict.against(Obstacle.refusal(reason));
    } finally {
      for (ProgramJar jar : opened) {
        jar.close();
      }
    }
  }

  private Verdict verdict(List<ProgramJar> opened, List<Path> others) throws IOException {
    ScalaVersion ofHome = CallersHome.scalaVersion(job.settings(), job.environment());
    ScalaVersion scala = ScalaChoice.make(jars, job.mainClass(), job.settings(), ofHome);
    List<String> starts =
        opened.isEmpty() || jars.atHand().isEmpty()
            ? List.of()
            : MainClasses.starts(opened.get(0), job.mainClass());
    String main = starts.isEmpty() ? "" : starts.get(0);
    try (JobClasses classes = new JobClasses(opened, others, home, scala, main)) {
      Hints hints = Hints.of(job.jarAndArguments(), job.settings());
      Reach reach = Roots.walk(classes, starts, hints, site);
      SettingsInCode inCode = new SettingsInCode(reach);
      SqlSupport sql = new SqlSupport(classes, reach, job.settings(), inCode);
      Needs needs = new Needs(classes, reach, home, sql.extendsSession());
      boolean needed = needs.exist() || (needs.existUnderKerberos() && site.asksForKerberos());

      Optional<String> objection = objection(scala, needed);
      Arrangement arrangement = new Arrangement(scala, borrowing(needs, needed, objection), home);
      if (canFetch && (starts.isEmpty() || needed || needs.metUnknownClass())) {
        return new Verdict(arrangement, false, List.of());
      }
      List<Obstacle> obstacles = new ArrayList<>();
      if (needed && sql.isUsed()) {
        obstacles.addAll(sql.obstacles(arrangement, objection));
      }

      obstacles.addAll(Gaps.find(classes, reach, arrangement, main, seesAll()));
      obstacles.addAll(inCode.obstacles());
      obstacles.addAll(blindSpots(classes, reach, main));
      return new Verdict(arrangement, true, obstacles);
    }
  }

  /** Why the home's libraries cannot be borrowed, if they are wanted. */
  private Optional<String> objection(ScalaVersion scala, boolean needed) throws IOException {
    String wish = job.settings().get(LIBRARIES);
    if (wish.equals("true") && home.isEmpty()) {
      throw new InvalidSettingException(
          LIBRARIES.key() + " is true, but there is no Spark home. " + SparkHome.REMEDY);
    }
    if (home.isEmpty() || wish.equals("false") || (wish.equals("auto") && !needed)) {
      return Optional.empty();
    }
    Optional<String> objection = Fitness.objection(home.get(), scala, job.environment());
    if (objection.isPresent() && wish.equals("true")) {
      throw new InvalidSettingException(
          "%s is true, but the Spark home %s. Name another home, or remove the setting."
              .formatted(LIBRARIES.key(), objection.get()));
    }
    return objection;
  }

  private Borrowing borrowing(Needs needs, boolean needed, Optional<String> objection) {
    String wish = job.settings().get(LIBRARIES);
    if (home.isEmpty() || wish.equals("false")) {
      return Borrowing.NOTHING;
    }
    if (needed || wish.equals("true")) {
      return objection.isEmpty() ? Borrowing.LIBRARIES : Borrowing.THIRD_PARTY_JARS;
    }
    // Third-party jars give the home's versions without the slower start of Spark's libraries.
    return needs.metOtherVersion() ? Borrowing.THIRD_PARTY_JARS : Borrowing.NOTHING;
  }

  /**
   * Whether the job's whole class path is here. The extra class path and Hadoop's may hold more on
   * the cluster's nodes.
   */
  private boolean seesAll() {
    return jars.unread().isEmpty()
        && job.settings().get(JvmSettings.DRIVER_CLASS_PATH).isEmpty()
        && !job.settings().find(YarnSettings.CLUSTER_CLASS_PATH).orElse(false);
  }

  /** Doubts about code that was not examined. The driver reports a missing main class itself. */
  private List<Obstacle> blindSpots(JobClasses classes, Reach reach, String main) {
    String name = main.replace('/', '.');
    if (classes.placeOf(main) == Place.HOME && classes.code(main) == null) {
      return List.of(Obstacle.doubt("%s is one of Spark's own programs.", name));
    }
    if (classes.placeOf(main) == Place.NOWHERE && !main.isEmpty() && !seesAll()) {
      return List.of(Obstacle.doubt("%s is not on this machine to examine.", name));
    }
    return reach.isCutShort()
        ? List.of(
            Obstacle.doubt(
                "%s leads to over %d classes, which is more than Heddle examines.",
                name, Reach.PROGRAM_CLASSES))
        : List.of();
  }
}
