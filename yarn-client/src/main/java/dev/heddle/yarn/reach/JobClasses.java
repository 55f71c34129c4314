package dev.heddle.yarn.reach;

import dev.heddle.bootstrap.loading.ApplicationClassLoader;
import dev.heddle.bootstrap.settings.ScalaVersion;
import dev.heddle.bootstrap.settings.SparkHome;
import dev.heddle.yarn.linkage.ClassFiles;
import dev.heddle.yarn.linkage.ClassSummary;
import dev.heddle.yarn.linkage.Linker;
import dev.heddle.yarn.linkage.ProgramJar;
import dev.heddle.yarn.reach.Code.Role;
import dev.heddle.yarn.version.ReachedClasses;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Every class that a job can load, and which of them are examined as the job's code. */
public final class JobClasses implements Closeable {
  /** The signature of a main method. */
  public static final String MAIN = "main([Ljava/lang/String;)V";

  /** Where a class comes from. */
  public enum Place {
    /** Heddle, its libraries or the JDK. */
    ENGINE,
    JARS,
    /** Directories of the extra class path, and SPARK_DIST_CLASSPATH. */
    SITE,
    HOME,
    NOWHERE
  }

  private final List<ProgramJar> jars;
  private final Linker alone;
  private final ClassFiles site;
  private final ClassFiles home;
  private final String ownPackages;
  private final Map<String, Place> places = new HashMap<>();
  private final Map<String, Optional<Code>> codes = new HashMap<>();
  private final Map<String, Optional<ClassSummary>> summaries = new HashMap<>();
  private final Map<String, Set<String>> ancestors = new HashMap<>();

  /**
   * @param jars the application's first; the caller closes them
   * @param mainClass its internal name
   */
  public JobClasses(
      List<ProgramJar> jars,
      List<Path> site,
      Optional<SparkHome> home,
      ScalaVersion scala,
      String mainClass)
      throws IOException {
    this.jars = jars;
    this.alone = new Linker(scala, jars);
    this.site = new ClassFiles(site);
    this.home = new ClassFiles(home.isPresent() ? home.get().jarPaths() : List.of());
    this.ownPackages = ReachedClasses.ownPackages(mainClass);
  }

  public List<ProgramJar> jars() {
    return jars;
  }

  /** Resolves against Heddle without a home. */
  public Linker alone() {
    return alone;
  }

  /** The internal names of the classes that the job's jars offer to a {@code ServiceLoader}. */
  public List<String> providersInJars(String service) throws IOException {
    List<String> providers = new ArrayList<>();
    for (ProgramJar jar : jars) {
      providers.addAll(jar.providersOf(service));
    }
    return providers;
  }

  /** Like {@link #providersInJars}, but adds the providers of the site and of the Spark home. */
  public List<String> providersOf(String service) throws IOException {
    List<String> providers = providersInJars(service);
    providers.addAll(site.providersOf(service));
    providers.addAll(home.providersOf(service));
    return providers;
  }

  /** The home's jars are opened only for a class that nothing else has, or that is Spark's. */
  public Place placeOf(String name) {
    Place place = places.get(name);
    if (place == null) {
      place = search(name);
      places.put(name, place);
    }
    return place;
  }

  private Place search(String name) {
    boolean shared = ApplicationClassLoader.isShared(name);
    if (name.startsWith("java/") || (shared && alone.inEngine(name) != null)) {
      return Place.ENGINE;
    }
    if (name.startsWith(ProgramJar.SPARK) && home.hasClass(name)) {
      return Place.HOME;
    }
    if (jarOf(name) != null) {
      return Place.JARS;
    }
    if (!shared && alone.inEngine(name) != null) {
      return Place.ENGINE;
    }
    if (site.hasClass(name)) {
      return Place.SITE;
    }
    return home.hasClass(name) ? Place.HOME : isToolOfJdk(name) ? Place.ENGINE : Place.NOWHERE;
  }

  /** The platform's class loader does not find the files of modules such as jdk.attach. */
  private static boolean isToolOfJdk(String name) {
    String itsPackage = name.substring(0, Math.max(0, name.lastIndexOf('/'))).replace('/', '.');
    return ModuleLayer.boot().modules().stream()
        .anyMatch(module -> module.getPackages().contains(itsPackage));
  }

  private @Nullable ProgramJar jarOf(String name) {
    for (ProgramJar jar : jars) {
      if (jar.supplies(name)) {
        return jar;
      }
    }
    return null;
  }

  /** Whether a class belongs to a release of a connector that Heddle is tested with. */
  public boolean isTested(String name) {
    return TestedConnectors.mayHold(name) && TestedConnectors.hold(name, fileNameOf(name));
  }

  private String fileNameOf(String name) {
    return switch (placeOf(name)) {
      case JARS -> String.valueOf(jarOf(name));
      case SITE -> site.jarNameOf(name);
      case HOME -> home.jarNameOf(name);
      case ENGINE, NOWHERE -> "";
    };
  }

  /**
   * Null for a class that is not examined: one of the engine, Spark, Scala or a tested connector,
   * or one of the site or the home that does not use Spark. Also null for a class that cannot be
   * parsed, which is left for the JVM to report.
   */
  public @Nullable Code code(String name) {
    Optional<Code> code = codes.get(name);
    if (code == null) {
      try {
        code = Optional.ofNullable(read(name));
      } catch (IOException | RuntimeException unreadableClass) {
        code = Optional.empty();
      }
      codes.put(name, code);
    }
    return code.orElse(null);
  }

  private @Nullable Code read(String name) throws IOException {
    Place place = placeOf(name);
    if (place == Place.ENGINE
        || place == Place.NOWHERE
        || name.startsWith(ProgramJar.SCALA)
        || isTested(name)
        || (place == Place.JARS && !Objects.requireNonNull(jarOf(name)).owns(name))
        || (place == Place.HOME && isSparksOwn(name))) {
      return null;
    }
    byte[] bytes = bytesOf(name).orElseThrow();
    ClassSummary summary = ClassSummary.read(bytes, name);
    if (place != Place.HOME && ReachedClasses.isOwn(name, ownPackages)) {
      return new Code(summary, bytes, Role.OWN);
    }
    if (summary.uses(ProgramJar.SPARK)) {
      return new Code(summary, bytes, Role.KNOWS_SPARK);
    }
    return place == Place.JARS ? new Code(summary, bytes, Role.LIBRARY) : null;
  }

  /** Whether a class of the home came with Spark, and was not dropped in beside it. */
  private boolean isSparksOwn(String name) {
    return name.startsWith(ProgramJar.SPARK) && home.jarNameOf(name).startsWith("spark-");
  }

  private Optional<byte[]> bytesOf(String name) throws IOException {
    ProgramJar jar = placeOf(name) == Place.JARS ? jarOf(name) : null;
    return jar != null
        ? Optional.of(jar.bytes(name))
        : (placeOf(name) == Place.SITE ? site : home).bytes(name);
  }

  /** Empty if nothing has the class, or it cannot be parsed. */
  public Optional<ClassSummary> summary(String name) {
    Optional<ClassSummary> summary = summaries.get(name);
    if (summary == null) {
      try {
        summary = readSummary(name);
      } catch (IOException unreadableClass) {
        summary = Optional.empty();
      }
      summaries.put(name, summary);
    }
    return summary;
  }

  private Optional<ClassSummary> readSummary(String name) throws IOException {
    Code code = code(name);
    if (code != null) {
      return Optional.of(code.summary());
    }
    if (placeOf(name) == Place.ENGINE) {
      return alone.find(name);
    }
    Optional<byte[]> bytes = bytesOf(name);
    return bytes.isEmpty() ? Optional.empty() : Optional.of(ClassSummary.read(bytes.get(), name));
  }

  /** A class and all that it inherits from, with its superclasses before their interfaces. */
  public Set<String> ancestors(String name) {
    Set<String> all = ancestors.get(name);
    if (all == null) {
      all = new LinkedHashSet<>(List.of(name));
      ancestors.put(name, all);
      Optional<ClassSummary> summary = summary(name);
      List<String> parents = new ArrayList<>(summary.map(ClassSummary::parents).orElse(List.of()));
      for (int index = parents.size() - 1; index >= 0; index--) {
        all.addAll(List.copyOf(ancestors(parents.get(index))));
      }
    }
    return all;
  }

  /** The classes of the application's jar that lie in the main class's packages. */
  public List<String> ownClasses() {
    List<String> own = jars.isEmpty() ? new ArrayList<>() : jars.get(0).classes();
    own.removeIf(name -> !ReachedClasses.isOwn(name, ownPackages));
    return own;
  }

  @Override
  public void close() throws IOException {
    alone.close();
    site.close();
    home.close();
  }
}
