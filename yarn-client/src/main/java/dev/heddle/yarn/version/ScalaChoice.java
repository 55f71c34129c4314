package dev.heddle.yarn.version;

import dev.heddle.bootstrap.loading.ExtraClassPath;
import dev.heddle.bootstrap.settings.ApiSettings;
import dev.heddle.bootstrap.settings.ApplicationSettings;
import dev.heddle.bootstrap.settings.DataSettings;
import dev.heddle.bootstrap.settings.JvmSettings;
import dev.heddle.bootstrap.settings.Master;
import dev.heddle.bootstrap.settings.ScalaVersion;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.bootstrap.settings.YarnSettings;
import dev.heddle.driver.files.Locations;
import dev.heddle.yarn.linkage.ProgramJar;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The Scala version of a submission: the setting's, else the one that its jars show, else the Spark
 * home's. It reads only files on this machine, and loads neither Hadoop nor Ivy.
 */
public final class ScalaChoice {
  private final Settings settings;
  private final List<String> entryClasses;
  private final Set<Path> atHand = new LinkedHashSet<>();
  private final boolean hasApplicationJar;

  /** Packages and remote jars, of which only the names are known. */
  private final List<String> unread = new ArrayList<>();

  /**
   * @param mainClass empty for the one that the jar's manifest names
   */
  public ScalaChoice(String applicationJar, String mainClass, Settings settings) {
    this.settings = settings;
    this.entryClasses = entryClasses(mainClass, settings);
    atHand.addAll(Locations.onThisMachine(applicationJar));
    this.hasApplicationJar = !atHand.isEmpty();
    List<String> libraries = new ArrayList<>(settings.get(ApplicationSettings.JARS));
    if (settings.find(ApplicationSettings.MASTER).orElse(null) instanceof Master.Yarn) {
      libraries.addAll(settings.get(YarnSettings.JARS));
    }
    for (String library : libraries) {
      List<Path> files = Locations.onThisMachine(library);
      atHand.addAll(files);
      if (files.isEmpty()) {
        unread.add(library.substring(library.lastIndexOf('/') + 1));
      }
    }
    unread.addAll(settings.get(ApplicationSettings.PACKAGES));
    addMainFromClassPath(mainClass.replace('.', '/'));
  }

  /** A program that is installed on the extra class path is submitted with any jar at all. */
  private void addMainFromClassPath(String mainClass) {
    List<Path> entries = ExtraClassPath.entries(settings.get(JvmSettings.DRIVER_CLASS_PATH));
    if (entries.isEmpty() || mainClass.isEmpty() || !hasApplicationJar) {
      return;
    }
    List<Path> candidates = new ArrayList<>(atHand);
    candidates.addAll(entries);
    candidates.removeIf(path -> !Files.isRegularFile(path));
    for (Path candidate : candidates) {
      try (ProgramJar jar = new ProgramJar(candidate)) {
        if (jar.owns(mainClass)) {
          atHand.add(candidate);
          return;
        }
      } catch (IOException notAJar) {
        continue;
      }
    }
  }

  /** The main class, and those that the engine will load by name. */
  public static List<String> entryClasses(String mainClass, Settings settings) {
    List<String> classes = new ArrayList<>(List.of(mainClass));
    classes.addAll(settings.get(ApiSettings.LISTENERS));
    classes.addAll(settings.get(DataSettings.KRYO_REGISTRATORS));
    return classes;
  }

  /** The jars that are on this machine, the application's first. None if that one is not. */
  public List<Path> jarsAtHand() {
    return hasApplicationJar ? List.copyOf(atHand) : List.of();
  }

  /** Whether {@link #make} saw every jar, and so has refused what does not fit. */
  public boolean seesAll() {
    return hasApplicationJar && unread.isEmpty();
  }

  /** Empty if the application's jar must first be fetched. Refuses jars that do not fit. */
  public Optional<ScalaVersion> make(Map<String, String> environment) throws IOException {
    Optional<ScalaVersion> set = settings.find(ApplicationSettings.SCALA_VERSION);
    ScalaVersion ofHome = CallersHome.scalaVersion(settings, environment);
    if (!hasApplicationJar) {
      return set;
    }
    try (JarEvidence evidence = new JarEvidence(List.copyOf(atHand), entryClasses)) {
      ScalaVersion chosen = set.orElse(evidence.version().orElse(named().orElse(ofHome)));
      evidence.requireFit(chosen, set.isPresent());
      return Optional.of(chosen);
    }
  }

  /** The choice without its refusals. */
  public ScalaVersion preference(Map<String, String> environment) throws IOException {
    try (JarEvidence evidence = new JarEvidence(List.copyOf(atHand), entryClasses)) {
      return evidence
          .version()
          .orElse(named().orElse(CallersHome.scalaVersion(settings, environment)));
    }
  }

  /** A Scala library's name ends in its version, as in {@code cats-core_2.12}. */
  private Optional<ScalaVersion> named() {
    for (String name : unread) {
      if (name.matches(".*_2\\.12([-:/].*|\\.jar)")) {
        return Optional.of(ScalaVersion.V2_12);
      }
      if (name.matches(".*_2\\.13([-:/].*|\\.jar)")) {
        return Optional.of(ScalaVersion.V2_13);
      }
    }
    return Optional.empty();
  }
}
