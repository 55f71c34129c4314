package dev.heddle.yarn.preflight;

import dev.heddle.bootstrap.loading.ApplicationClassLoader;
import dev.heddle.bootstrap.loading.UnsupportedApi;
import dev.heddle.bootstrap.settings.SparkHome;
import dev.heddle.yarn.linkage.ClassFiles;
import dev.heddle.yarn.linkage.ClassSummary;
import dev.heddle.yarn.linkage.Linker;
import dev.heddle.yarn.linkage.ProgramJar;
import dev.heddle.yarn.reach.Code;
import dev.heddle.yarn.reach.Code.Role;
import dev.heddle.yarn.reach.Instructions;
import dev.heddle.yarn.reach.JobClasses;
import dev.heddle.yarn.reach.Method;
import dev.heddle.yarn.reach.Reach;
import dev.heddle.yarn.reach.Roots;
import java.io.IOException;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.objectweb.asm.tree.AbstractInsnNode;

/**
 * Tells whether a job needs something that only the Spark home supplies. Of the job's own classes
 * even a dead method counts, since the JVM may load what it names in order to verify the class.
 */
final class Needs {
  private static final String SESSION = Roots.SQL + "SparkSession";
  private static final String DRIVER = "java/sql/Driver";

  private final JobClasses classes;
  private final List<String> jarsOfHome;
  private final boolean sessionIsExtended;
  private final Set<String> seen = new HashSet<>();
  private final boolean exist;
  private boolean metUnknown;
  private boolean metOtherVersion;

  /**
   * @param sessionIsExtended whether the session has extensions or listeners, which Heddle's own
   *     {@code SparkSession} cannot run
   */
  Needs(JobClasses classes, Reach reach, Optional<SparkHome> home, boolean sessionIsExtended)
      throws IOException {
    this.classes = classes;
    this.jarsOfHome = home.isPresent() ? home.get().jarNames() : List.of();
    this.sessionIsExtended = sessionIsExtended;
    this.exist = search(reach);
  }

  boolean exist() {
    return exist;
  }

  /** Whether the jars have an HBase or Hive client, whose tokens only the home's code can fetch. */
  boolean existUnderKerberos() {
    for (ProgramJar jar : classes.jars()) {
      if (jar.has("org/apache/hadoop/hbase/HBaseConfiguration")
          || jar.has("org/apache/hadoop/hive/conf/HiveConf")) {
        return true;
      }
    }
    return false;
  }

  /** Whether the search met a class that nothing has, and that a jar yet to be fetched may have. */
  boolean metUnknownClass() {
    return metUnknown;
  }

  /** Whether the program itself uses a library that Heddle and the home have in two versions. */
  boolean metOtherVersion() {
    return metOtherVersion;
  }

  private boolean search(Reach reach) throws IOException {
    for (Code code : reach.classes()) {
      if (code.role() != Role.LIBRARY && needs(code.summary())) {
        return true;
      }
    }
    List<String> others = new ArrayList<>(reach.named());
    for (Code code : reach.classes()) {
      others.addAll(code.summary().parents());
    }
    for (Method method : reach.methods()) {
      for (AbstractInsnNode instruction : method.node().instructions) {
        String type = method.owner().role() == Role.LIBRARY ? Instructions.type(instruction) : null;
        if (type != null) {
          others.add(type);
        }
      }
    }
    return needsAny(others, false);
  }

  private boolean needs(ClassSummary type) throws IOException {
    if (needsAny(type.usedClasses(), true)
        || (type.usedClasses().contains("java/sql/DriverManager")
            && classes.providersInJars(DRIVER).isEmpty()
            && !classes.providersOf(DRIVER).isEmpty())) {
      return true;
    }
    for (String member : type.declaredMembers()) {
      // Looking for any one method by reflection loads the types of them all.
      int descriptor = member.indexOf('(');
      if (descriptor >= 0 && needsAny(Instructions.classesIn(member.substring(descriptor)), true)) {
        return true;
      }
    }
    Linker alone = classes.alone();
    for (ClassSummary.Reference used : type.usedMembers()) {
      if (!used.owner().startsWith("java/")
          && alone.descendsFromSpark(used.owner())
          && !alone.resolves(used)) {
        return true;
      }
    }
    return false;
  }

  /**
   * @param inItsVersion whether to note a third-party library of which the home has another version
   */
  private boolean needsAny(Collection<String> names, boolean inItsVersion) {
    for (String name : names) {
      if (!name.startsWith("java/")
          && !name.startsWith("[")
          && seen.add(name)
          && needs(name, inItsVersion)) {
        return true;
      }
    }
    return false;
  }

  private boolean needs(String name, boolean inItsVersion) {
    // Heddle alone loads no class of parts such as SQL, even from the application's jars.
    boolean ofSpark = UnsupportedApi.partOf(name.replace('/', '.')).isPresent();
    return switch (classes.placeOf(name)) {
      case HOME -> true;
      case JARS, SITE -> ofSpark || classes.isTested(name);
      case NOWHERE -> {
        metUnknown = true;
        yield ofSpark;
      }
      case ENGINE -> {
        metOtherVersion = metOtherVersion || (inItsVersion && homeHasOtherVersionOf(name));
        // Heddle's own SparkSession serves only a program that just takes the context from it.
        yield name.startsWith(Roots.SQL) && (sessionIsExtended || !name.startsWith(SESSION));
      }
    };
  }

  private boolean homeHasOtherVersionOf(String name) {
    URL file = ApplicationClassLoader.isShared(name) ? null : classes.alone().inEngine(name);
    String own = file == null ? "" : ClassFiles.jarNameOf(file);
    for (String jar : jarsOfHome) {
      if (artifactOf(jar).equals(artifactOf(own))) {
        return !jarsOfHome.contains(own);
      }
    }
    return false;
  }

  private static String artifactOf(String jar) {
    int end = jar.indexOf('-');
    while (end >= 0 && !Character.isDigit(jar.charAt(end + 1))) {
      end = jar.indexOf('-', end + 1);
    }
    return end < 0 ? jar : jar.substring(0, end);
  }
}
