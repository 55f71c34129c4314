package dev.heddle.driver.files;

import dev.heddle.bootstrap.settings.ApplicationSettings;
import dev.heddle.bootstrap.settings.InvalidSettingException;
import dev.heddle.bootstrap.settings.Master;
import dev.heddle.bootstrap.settings.Setting;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.bootstrap.settings.YarnSettings;
import dev.heddle.driver.files.Resource.Kind;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Collects an application's resources from its settings, each once and under a name of its own. */
public final class Resources {
  private static final List<String> ARCHIVE_SUFFIXES =
      List.of(".zip", ".jar", ".tar", ".tar.gz", ".tgz");

  /** Characters that YARN's launch script would read as shell syntax in a file's name. */
  private static final String UNSAFE = "\"$`\\\n";

  private final Settings settings;
  private final Map<String, Resource> byName = new LinkedHashMap<>();
  private final Set<URI> jars = new HashSet<>();
  private List<Path> packages = List.of();
  private boolean onlyPlainFiles;

  private Resources(Settings settings) {
    this.settings = settings;
  }

  /**
   * What spark-submit was given: first the application's jar, and last the jars that {@code
   * --packages} resolved to.
   */
  public static List<Resource> ofSubmission(
      String applicationJar, List<Path> packages, Settings settings) throws IOException {
    Resources resources = new Resources(settings);
    resources.packages = packages;
    resources.add(Kind.JAR, applicationJar, "the application jar", true);
    resources.addFromSettings(new Settings(Map.of()), true);
    for (Path jar : packages) {
      resources.add(Kind.JAR, jar.toString(), "--packages", true);
    }
    return List.copyOf(resources.byName.values());
  }

  /** Refuses the settings that {@link #ofSubmission} would, as far as it can without Hadoop. */
  public static void requireUsableHere(Settings settings) throws IOException {
    Resources resources = new Resources(settings);
    resources.onlyPlainFiles = true;
    resources.addFromSettings(new Settings(Map.of()), true);
  }

  /** What the program named in its SparkConf, beyond what was {@code submitted} with it. */
  public static List<Resource> addedInCode(
      Settings settings, Settings submitted, List<Resource> known) throws IOException {
    Resources resources = new Resources(settings);
    known.forEach(resources::put);
    resources.addFromSettings(submitted, false);
    return List.copyOf(resources.byName.values()).subList(known.size(), resources.byName.size());
  }

  /**
   * What one call of {@code addFile}, {@code addArchive} or {@code addJar} names. A jar may be
   * missing.
   */
  public static List<Resource> addedLater(Kind kind, String path, Settings settings)
      throws IOException {
    Resources resources = new Resources(settings);
    if (!path.isBlank()) {
      resources.add(
          kind,
          path,
          switch (kind) {
            case JAR -> "addJar";
            case FILE -> "addFile";
            case ARCHIVE -> "addArchive";
          },
          kind != Kind.JAR);
    }
    return List.copyOf(resources.byName.values());
  }

  /** The value of {@link ApplicationSettings#CONTAINER_JARS}. */
  public static String containerJars(List<Resource> resources) {
    List<String> names = new ArrayList<>();
    for (Resource resource : resources) {
      if (resource.kind() == Kind.JAR) {
        names.add(resource.name());
      }
    }
    return String.join(",", names);
  }

  private void addFromSettings(Settings before, boolean jarsMustExist) throws IOException {
    boolean onYarn = settings.get(ApplicationSettings.MASTER) instanceof Master.Yarn;
    addAll(Kind.FILE, ApplicationSettings.FILES, before, true);
    addAll(Kind.ARCHIVE, ApplicationSettings.ARCHIVES, before, true);
    addAll(Kind.JAR, ApplicationSettings.JARS, before, jarsMustExist);
    if (onYarn) {
      addAll(Kind.FILE, YarnSettings.FILES, before, true);
      addAll(Kind.ARCHIVE, YarnSettings.ARCHIVES, before, true);
      addAll(Kind.JAR, YarnSettings.JARS, before, jarsMustExist);
    }
  }

  private void addAll(Kind kind, Setting<List<String>> list, Settings before, boolean mustExist)
      throws IOException {
    Set<String> done = new HashSet<>(before.get(list));
    for (String entry : settings.get(list)) {
      if (done.add(entry)) {
        add(kind, entry, list.key(), mustExist);
      }
    }
  }

  private void add(Kind kind, String entry, String source, boolean mustExist) throws IOException {
    int hash = new File(entry).exists() ? -1 : entry.lastIndexOf('#');
    String alias = hash < 0 ? "" : entry.substring(hash + 1);
    String pattern = hash < 0 ? entry : entry.substring(0, hash);
    if (onlyPlainFiles && !Locations.isPlainFile(pattern)) {
      return;
    }
    List<URI> matches = Locations.expand(pattern, packages, settings);
    if (matches.isEmpty()) {
      String problem = "No file matches " + pattern + " (" + source + ").";
      if (mustExist) {
        throw new InvalidSettingException(problem);
      }
      // Only warn, as Spark does: programs often keep setJars calls with their authors' paths.
      System.err.println("Warning: " + problem);
    }
    if (!alias.isEmpty() && matches.size() > 1) {
      throw new InvalidSettingException(
          "%s (%s) gives one name to %d files: %s. Narrow the pattern or drop the #name."
              .formatted(entry, source, matches.size(), matches));
    }
    for (URI match : matches) {
      Resource unnamed = new Resource(kind, match, "");
      String name = alias.isEmpty() ? unnamed.sourceName() : alias;
      if (kind == Kind.JAR) {
        addJar(match, name);
      } else {
        addFile(new Resource(kind, match, name));
      }
    }
  }

  /** A jar's name matters to no one, so a clash or an odd character just changes it. */
  private void addJar(URI location, String wanted) {
    if (!jars.contains(location)) {
      String name = wanted.replaceAll("[^\\w.+-]", "_");
      while (byName.containsKey(name)) {
        name = byName.size() + "-" + name;
      }
      put(new Resource(Kind.JAR, location, name));
    }
  }

  private void addFile(Resource file) {
    String name = file.name();
    if (name.chars().anyMatch(character -> UNSAFE.indexOf(character) >= 0)
        || name.matches("\\.{0,2}|tmp|/.*|(.*/)?\\.\\.(/.*)?")
        || isHeddles(name)) {
      throw new InvalidSettingException(
          "A container cannot have a file called '"
              + name
              + "'. Rename it with "
              + file.location()
              + "#name.");
    }
    if (file.kind() == Kind.ARCHIVE && !file.isOnEveryNode() && archiveSuffix(file).isEmpty()) {
      throw new InvalidSettingException(
          "Cannot unpack "
              + file.location()
              + ": an archive's name ends in one of "
              + ARCHIVE_SUFFIXES
              + ".");
    }
    if (file.kind() == Kind.ARCHIVE && file.isOnEveryNode() && !archiveSuffix(file).isEmpty()) {
      System.err.println(
          "Warning: "
              + file.location()
              + " is linked and not unpacked. To unpack it, drop local:.");
    }
    Resource other = byName.get(name);
    if (other == null) {
      put(file);
    } else if (!other.location().equals(file.location())
        || (other.kind() == Kind.ARCHIVE) != (file.kind() == Kind.ARCHIVE)) {
      throw new InvalidSettingException(
          "Both %s and %s would be called %s. Rename one with path#name."
              .formatted(other.location(), file.location(), name));
    }
  }

  /** Whether a name in a container's working directory is kept for what Heddle itself ships. */
  public static boolean isHeddles(String name) {
    return name.matches("__(heddle|spark_conf|spark_jars__|spark_hadoop_conf__).*");
  }

  private void put(Resource resource) {
    byName.put(resource.name(), resource);
    if (resource.kind() == Kind.JAR) {
      jars.add(resource.location());
    }
  }

  /** The ending by which YARN knows how to unpack a resource, or the empty string. */
  public static String archiveSuffix(Resource resource) {
    for (String suffix : ARCHIVE_SUFFIXES) {
      if (resource.sourceName().toLowerCase(Locale.ROOT).endsWith(suffix)) {
        return suffix;
      }
    }
    return "";
  }
}
