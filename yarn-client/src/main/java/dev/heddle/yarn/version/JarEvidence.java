package dev.heddle.yarn.version;

import dev.heddle.bootstrap.settings.ApplicationSettings;
import dev.heddle.bootstrap.settings.InvalidSettingException;
import dev.heddle.bootstrap.settings.ScalaVersion;
import dev.heddle.yarn.linkage.ProgramJar;
import dev.heddle.yarn.version.ReachedClasses.Reached;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Tells which Scala version an application's jars show, and whether they can run with one. */
public final class JarEvidence implements Closeable {
  private static final String SETTING = ApplicationSettings.SCALA_VERSION.key();
  private static final String LIBRARY = "scala/Predef";

  private record Shown(ProgramJar jar, ScalaVersion scala) {}

  private final List<ProgramJar> jars = new ArrayList<>();
  private final List<String> roots = new ArrayList<>();
  private final ClassEvidence classes = new ClassEvidence(jars);
  private final Map<ProgramJar, Optional<Shown>> byJar = new HashMap<>();
  private final Optional<Shown> shown;

  /**
   * Whatever cannot be read shows nothing. Loading the program reports it, if it matters.
   *
   * @param paths the application's jar first
   * @param entryClasses the main class, which is empty for the manifest's, and any others that the
   *     engine will load by name
   */
  public JarEvidence(List<Path> paths, List<String> entryClasses) throws IOException {
    for (Path path : paths) {
      try {
        jars.add(new ProgramJar(path));
      } catch (IOException notAJar) {
        continue;
      }
    }
    for (String name : entryClasses) {
      roots.add(name.replace('.', '/'));
    }
    this.shown = search();
  }

  public Optional<ScalaVersion> version() {
    return shown.isPresent() ? Optional.of(shown.get().scala()) : Optional.empty();
  }

  /** Code that the main class leads to counts first, since a fat jar may hold dead code. */
  private Optional<Shown> search() {
    try {
      if (roots.get(0).isEmpty() && !jars.isEmpty()) {
        roots.set(0, jars.get(0).mainClass().orElse("").replace('.', '/'));
      }
      ReachedClasses walk = new ReachedClasses(jars, roots);
      for (Reached next = walk.next(); next != null; next = walk.next()) {
        Optional<ScalaVersion> scala = classes.of(next.type());
        if (scala.isPresent()) {
          byJar.put(next.jar(), Optional.of(new Shown(next.jar(), scala.get())));
          return shownBy(next.jar());
        }
      }
    } catch (IOException unreadableClass) {
      // The rest of the jars may still tell.
    }
    for (ProgramJar jar : jars) {
      if (shownBy(jar).isPresent()) {
        return shownBy(jar);
      }
    }
    return Optional.empty();
  }

  private Optional<Shown> shownBy(ProgramJar jar) {
    Optional<Shown> known = byJar.get(jar);
    if (known == null) {
      known = Optional.empty();
      for (String name : samples(jar)) {
        try {
          Optional<ScalaVersion> scala = classes.of(jar.get(name));
          if (scala.isPresent()) {
            known = Optional.of(new Shown(jar, scala.get()));
            break;
          }
        } catch (IOException unreadableClass) {
          continue;
        }
      }
      byJar.put(jar, known);
    }
    return known;
  }

  /** The program's own classes, then a bundled Scala library, then the classes of Scala objects. */
  private List<String> samples(ProgramJar jar) {
    String ownPackages = ReachedClasses.ownPackages(roots.get(0));
    List<String> own = new ArrayList<>();
    List<String> others = new ArrayList<>(jar.has(LIBRARY) ? List.of(LIBRARY) : List.of());
    for (String name : jar.classes()) {
      if (own.size() < ReachedClasses.LIMIT && ReachedClasses.isOwn(name, ownPackages)) {
        own.add(name);
      } else if (name.endsWith("$") && others.size() < ReachedClasses.LIMIT) {
        String companion = name.substring(0, name.length() - 1);
        others.add(jar.has(companion) ? companion : name);
      }
    }
    own.addAll(others);
    return own;
  }

  /**
   * Refuses a program that leads to Scala code which cannot link under a version. A jar of the
   * other version that the program does not use is harmless.
   *
   * @param bySetting whether the user named the version
   */
  public void requireFit(ScalaVersion scala, boolean bySetting) {
    try {
      requireNot211();
      for (ProgramJar jar : jars) {
        if (shownBy(jar).isPresent() && shownBy(jar).get().scala() != scala) {
          requireLinks(scala, bySetting);
          return;
        }
      }
    } catch (IOException unreadableClass) {
      // Loading the class will report the problem.
    }
  }

  private void requireNot211() throws IOException {
    for (ProgramJar jar : jars) {
      // The code of a Scala object is in the class whose name ends in $.
      for (String name : List.of(roots.get(0), roots.get(0) + "$")) {
        if (jar.owns(name) && classes.isTooOld(jar.get(name))) {
          throw new InvalidSettingException(
              jar
                  + " was compiled for Scala 2.11 or older, which Heddle does not run. Rebuild it"
                  + " against Spark 3.5 with Scala 2.12, or Spark 4 with Scala 2.13.");
        }
      }
      if (jar.owns(roots.get(0))) {
        return;
      }
    }
  }

  private void requireLinks(ScalaVersion scala, boolean bySetting) throws IOException {
    Map<ProgramJar, String> broken = new LinkedHashMap<>();
    // A jar with code for both versions chooses between them as it runs.
    Set<ProgramJar> fitting = new HashSet<>();
    ReachedClasses walk = new ReachedClasses(jars, roots);
    for (Reached next = walk.next(); next != null; next = walk.next()) {
      if (classes.of(next.type()).equals(Optional.of(scala))) {
        fitting.add(next.jar());
      } else if (next.type().isFromScala()) {
        Optional<String> missing = classes.missingFrom(scala, next.type());
        if (missing.isPresent()) {
          String user = next.type().name().replace('/', '.');
          broken.putIfAbsent(next.jar(), user + " uses " + missing.get());
        }
      }
    }
    broken.keySet().removeAll(fitting);
    for (Map.Entry<ProgramJar, String> first : broken.entrySet()) {
      throw new InvalidSettingException(
          "%s was compiled for Scala %s (%s), but %s"
              .formatted(
                  first.getKey(), scala.other(), first.getValue(), conflict(scala, bySetting)));
    }
  }

  private String conflict(ScalaVersion scala, boolean bySetting) {
    if (shown.isPresent() && shown.get().scala() == scala) {
      return "%s for Scala %s. Use builds of both for one Scala version."
          .formatted(shown.get().jar(), scala);
    }
    return bySetting
        ? "%s is %s. Remove that setting, or use a build of the jar for Scala %2$s."
            .formatted(SETTING, scala)
        : "Scala %s was chosen before that jar was fetched. Add --conf %s=%s."
            .formatted(scala, SETTING, scala.other());
  }

  @Override
  public void close() throws IOException {
    classes.close();
    for (ProgramJar jar : jars) {
      jar.close();
    }
  }
}
