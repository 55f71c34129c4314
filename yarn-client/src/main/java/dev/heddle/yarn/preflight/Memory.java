package dev.heddle.yarn.preflight;

import dev.heddle.bootstrap.jvm.RuntimeLayout;
import dev.heddle.bootstrap.loading.ExtraClassPath;
import dev.heddle.bootstrap.settings.ApiSettings;
import dev.heddle.bootstrap.settings.ApplicationSettings;
import dev.heddle.bootstrap.settings.DataSettings;
import dev.heddle.bootstrap.settings.ScalaVersion;
import dev.heddle.bootstrap.settings.SparkHome;
import dev.heddle.bootstrap.settings.YarnSettings;
import dev.heddle.yarn.home.UserCache;
import dev.heddle.yarn.linkage.JobJars;
import dev.heddle.yarn.linkage.ManifestClassPath;
import dev.heddle.yarn.reach.Hints;
import dev.heddle.yarn.reach.SiteFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** A verdict's file in the user's cache, named by a digest of all that the verdict depends on. */
final class Memory {
  private static final Duration KEPT = Duration.ofDays(35);

  /** The settings whose values matter, beyond the classes that they name. */
  private static final List<String> READ =
      List.of(
          ApplicationSettings.SCALA_VERSION.key(),
          ApplicationSettings.SPARK_LIBRARIES.key(),
          ApplicationSettings.EXCLUDED_PACKAGES.key(),
          ApiSettings.LISTENERS.key(),
          YarnSettings.CLUSTER_CLASS_PATH.key(),
          DataSettings.KRYO_REGISTRATORS.key());

  private final Candidate job;
  private final Optional<Path> file;

  /**
   * @param jars a text that changes whenever one of the job's jars does
   */
  Memory(Candidate job, String jars) {
    Optional<Path> directory = UserCache.directory("preflight", job.environment());
    List<Path> classPath = Examination.extraClassPath(job);
    classPath.addAll(Examination.distributionClassPath(job));
    this.job = job;
    this.file =
        directory.isEmpty() || holdsLooseClasses(classPath)
            ? Optional.empty()
            : Optional.of(directory.get().resolve(UserCache.digest(key(job, jars, classPath))));
  }

  /** Loose classes prevent caching: a directory's time does not show that one has changed. */
  private static boolean holdsLooseClasses(List<Path> classPath) {
    for (Path entry : classPath) {
      File[] children = entry.toFile().listFiles();
      for (File child : children == null ? new File[0] : children) {
        if (child.isDirectory() || child.getName().endsWith(".class")) {
          return true;
        }
      }
    }
    return false;
  }

  private static String key(Candidate job, String jars, List<Path> classPath) {
    List<Path> files = new ArrayList<>(classPath);
    files.addAll(new SiteFiles(job.environment()).files());
    files.add(Path.of(System.getProperty("java.home"), "lib", "modules"));
    for (String jar : RuntimeLayout.jarsBeforeSpark(ScalaVersion.V2_13)) {
      files.add(RuntimeLayout.directory().resolve(jar));
    }
    Optional<SparkHome> home = job.home();
    files.addAll(home.isPresent() ? home.get().jarPaths() : List.of());
    Hints hints = Hints.of(job.jarAndArguments(), job.settings());
    StringBuilder key =
        new StringBuilder(jars).append(UserCache.stamps(files)).append(job.mainClass());
    key.append(hints.classes()).append(hints.inOtherSettings()).append(hints.words());
    key.append(hints.inFiles());
    for (Map.Entry<String, String> setting : job.settings().asMap().entrySet()) {
      if (READ.contains(setting.getKey()) || SqlSupport.reads(setting.getKey())) {
        key.append('\0').append(setting.getKey()).append('=').append(setting.getValue());
      }
    }
    return key.toString();
  }

  Optional<Verdict> recall() throws IOException {
    Optional<String> text = file.isPresent() ? UserCache.read(file.get()) : Optional.empty();
    String[] lines = text.orElse("").split("\n", 3);
    return lines.length == 3 && lines[0].equals(seal(lines[1], lines[2]))
        ? Optional.of(Verdict.parse(lines[2]))
        : Optional.empty();
  }

  /** A digest that changes if the file is damaged, or a jar that only a manifest names changes. */
  private static String seal(String linkedJars, String verdict) {
    return UserCache.digest(UserCache.stamps(ExtraClassPath.entries(linkedJars)) + verdict);
  }

  Verdict keep(Verdict verdict) {
    if (file.isPresent()) {
      List<Path> jars = new ArrayList<>(JobJars.of(job.jar(), job.settings()).atHand());
      jars.addAll(Examination.extraClassPath(job));
      String linked =
          ManifestClassPath.of(jars).stream()
              .map(Path::toString)
              .collect(Collectors.joining(File.pathSeparator));
      String text = verdict.toString();
      UserCache.write(file.get(), String.join("\n", seal(linked, text), linked, text));
      File[] all = file.get().resolveSibling("").toFile().listFiles();
      for (File other : all == null ? new File[0] : all) {
        if (other.lastModified() < System.currentTimeMillis() - KEPT.toMillis()) {
          other.delete();
        }
      }
    }
    return verdict;
  }
}
