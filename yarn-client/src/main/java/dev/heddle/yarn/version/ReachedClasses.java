package dev.heddle.yarn.version;

import dev.heddle.yarn.linkage.ClassSummary;
import dev.heddle.yarn.linkage.ProgramJar;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Walks from a program's first classes to those that they refer to, nearest first. It does not
 * enter libraries that know nothing of Spark or Scala.
 */
public final class ReachedClasses {
  /** How many classes a walk reads at most, so that a jar's size does not slow the start. */
  static final int LIMIT = 300;

  /** A program's own packages: two levels, or three beneath a name that many projects share. */
  private static final Pattern OWN_PACKAGES =
      Pattern.compile(
          "(org/apache|com/google|\\w+/github|\\w\\w/(ac|co|com|edu|gov|org))/[^/]+/|([^/]+/){1,2}");

  private static final Pattern SHADED =
      Pattern.compile("shade|/(shadow|repackaged?|relocated|third_?party)/");

  record Reached(ProgramJar jar, ClassSummary type) {}

  private final List<ProgramJar> jars;
  private final String ownPackages;
  private final Queue<String> waiting;
  private final Set<String> seen;
  private int read;

  /**
   * @param roots internal names, of which the first is the main class's
   */
  ReachedClasses(List<ProgramJar> jars, List<String> roots) {
    this.jars = jars;
    this.ownPackages = ownPackages(roots.get(0));
    this.waiting = new ArrayDeque<>(roots);
    this.seen = new HashSet<>(roots);
  }

  /** What the names of the program's own classes start with, such as {@code com/example/}. */
  public static String ownPackages(String mainClass) {
    Matcher start = OWN_PACKAGES.matcher(mainClass);
    return start.lookingAt() ? start.group() : "";
  }

  /** Whether a class is the program's own. A library that was shaded into its packages is not. */
  public static boolean isOwn(String className, String ownPackages) {
    return ownPackages.isEmpty()
        ? !className.contains("/")
        : className.startsWith(ownPackages)
            && !SHADED.matcher(className).find(ownPackages.length() - 1);
  }

  /** The next class, or null when none is left or the limit is reached. */
  @Nullable Reached next() throws IOException {
    while (!waiting.isEmpty() && read < LIMIT) {
      String name = waiting.remove();
      for (ProgramJar jar : jars) {
        if (jar.owns(name)) {
          read++;
          ClassSummary type = jar.get(name);
          follow(type);
          return new Reached(jar, type);
        }
      }
    }
    return null;
  }

  private void follow(ClassSummary type) {
    if (isOwn(type.name(), ownPackages)
        || type.isFromScala()
        || type.uses(ProgramJar.SPARK)
        || type.uses(ProgramJar.SCALA)) {
      for (String used : type.usedClasses()) {
        if (!used.startsWith("java/") && seen.add(used)) {
          waiting.add(used);
        }
      }
    }
  }
}
