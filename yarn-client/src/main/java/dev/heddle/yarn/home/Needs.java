package dev.heddle.yarn.home;

import dev.heddle.bootstrap.loading.ApplicationClassLoader;
import dev.heddle.bootstrap.loading.UnsupportedApi;
import dev.heddle.bootstrap.settings.ScalaVersion;
import dev.heddle.bootstrap.settings.SparkHome;
import dev.heddle.yarn.linkage.ClassSummary;
import dev.heddle.yarn.linkage.Linker;
import dev.heddle.yarn.linkage.ProgramJar;
import dev.heddle.yarn.version.ReachedClasses;
import java.io.Closeable;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;

/**
 * Walks from a program's first classes until it meets something that only the Spark home supplies.
 * The program's own code, and any that knows of Spark, is read in full. Other libraries are read up
 * to a limit, so that a jar's size does not slow the start.
 */
final class Needs implements Closeable {
  private static final int LIBRARY_CLASSES = 300;
  private static final String SQL = ProgramJar.SPARK + "sql/";
  private static final String SESSION = SQL + "SparkSession";
  private static final String DRIVERS = "META-INF/services/java.sql.Driver";

  private final List<ProgramJar> jars = new ArrayList<>();
  private final Linker linker;
  private final HomeContents home;
  private final boolean sessionIsExtended;
  private final Set<String> seen = new HashSet<>();
  private final Queue<ClassSummary> program = new ArrayDeque<>();
  private final Queue<ClassSummary> libraries = new ArrayDeque<>();
  private String ownPackages = "";
  private boolean metUnknown;
  private boolean metOtherVersion;

  /**
   * @param paths the application's jar first; what is not a jar is passed over
   * @param sessionIsExtended whether settings give a session work that Heddle's own cannot do
   */
  Needs(ScalaVersion scala, List<Path> paths, SparkHome home, boolean sessionIsExtended)
      throws IOException {
    for (Path path : paths) {
      try {
        jars.add(new ProgramJar(path));
      } catch (IOException notAJar) {
        continue;
      }
    }
    this.linker = new Linker(scala, jars);
    this.home = new HomeContents(home);
    this.sessionIsExtended = sessionIsExtended;
  }

  /**
   * Whether something that only the home has is needed.
   *
   * @param mainClass empty for the manifest's
   * @param named the internal names of other classes that will be loaded
   */
  boolean existFor(String mainClass, List<String> named) throws IOException {
    String main =
        mainClass.isEmpty() && !jars.isEmpty() ? jars.get(0).mainClass().orElse("") : mainClass;
    main = main.replace('.', '/');
    ownPackages = ReachedClasses.ownPackages(main);
    boolean needed = needsAny(List.of(main), false) || needsAny(named, false);
    int left = LIBRARY_CLASSES;
    while (!needed && !(program.isEmpty() && (libraries.isEmpty() || left-- <= 0))) {
      needed =
          program.isEmpty()
              ? needsAny(libraries.remove().usedClasses(), false)
              : needs(program.remove());
    }
    return needed;
  }

  boolean isInApplicationJar(String name) {
    return !jars.isEmpty() && jars.get(0).owns(name);
  }

  /** Whether the jars have a client for whose service only the home can fetch tokens. */
  boolean existUnderKerberos() throws IOException {
    for (ProgramJar jar : jars) {
      if (jar.hasFile("org/apache/hadoop/hbase/HBaseConfiguration.class")
          || jar.hasFile("org/apache/hadoop/hive/conf/HiveConf.class")) {
        return true;
      }
    }
    return false;
  }

  /** Whether the walk met a class that nothing has, and that a jar yet to be fetched may have. */
  boolean metUnknownClass() {
    return metUnknown;
  }

  /** Whether the program itself uses a library that Heddle and the home have in two versions. */
  boolean metOtherVersion() {
    return metOtherVersion;
  }

  private boolean needs(ClassSummary type) throws IOException {
    if (needsAny(type.usedClasses(), true)
        || (type.usedClasses().contains("java/sql/DriverManager") && needsDriver())) {
      return true;
    }
    if (type.usedClasses().contains("java/util/ServiceLoader")
        && needsAny(providersFor(type), false)) {
      return true;
    }
    for (String text : type.strings()) {
      if (needsAny(Names.in(text), false)) {
        return true;
      }
    }
    for (ClassSummary.Reference used : type.usedMembers()) {
      if (!used.owner().startsWith("java/")
          && linker.descendsFromSpark(used.owner())
          && !linker.resolves(used)) {
        return true;
      }
    }
    return false;
  }

  private List<String> providersFor(ClassSummary user) throws IOException {
    List<String> providers = new ArrayList<>();
    for (ProgramJar jar : jars) {
      for (String service : user.usedClasses()) {
        providers.addAll(jar.providersOf(service));
      }
    }
    return providers;
  }

  private boolean needsDriver() throws IOException {
    for (ProgramJar jar : jars) {
      if (jar.hasFile(DRIVERS)) {
        return false;
      }
    }
    return home.hasFile(DRIVERS);
  }

  /**
   * @param inItsVersion whether the version of a third-party library matters
   */
  private boolean needsAny(Iterable<String> names, boolean inItsVersion) throws IOException {
    for (String name : names) {
      if (!name.startsWith("java/") && !name.startsWith("[") && seen.add(name)) {
        if (needs(name, inItsVersion)) {
          return true;
        }
      }
    }
    return false;
  }

  private boolean needs(String name, boolean inItsVersion) throws IOException {
    boolean shared = ApplicationClassLoader.isShared(name);
    if (shared && linker.inEngine(name) != null) {
      // Heddle's own session only does for a program that takes the context from it.
      return name.startsWith(SQL) && (sessionIsExtended || !name.startsWith(SESSION));
    }
    if (UnsupportedApi.partOf(name.replace('/', '.')).isPresent()) {
      // Heddle alone loads no such class, even from the application's jars.
      return true;
    }
    for (ProgramJar jar : jars) {
      if (jar.owns(name)) {
        follow(jar, name);
        return false;
      }
    }
    URL own = shared ? null : linker.inEngine(name);
    if (own != null) {
      metOtherVersion =
          metOtherVersion
              || (inItsVersion && own.getProtocol().equals("jar") && home.hasOtherVersionOf(own));
      return false;
    }
    boolean found = home.hasClass(name);
    metUnknown |= !found;
    return found;
  }

  private void follow(ProgramJar jar, String name) {
    try {
      ClassSummary type = jar.read(name);
      boolean own = type.uses(ProgramJar.SPARK) || ReachedClasses.isOwn(name, ownPackages);
      (own ? program : libraries).add(type);
    } catch (IOException unreadableClass) {
      // Loading it will report it.
    }
  }

  @Override
  public void close() throws IOException {
    linker.close();
    home.close();
    for (ProgramJar jar : jars) {
      jar.close();
    }
  }
}
