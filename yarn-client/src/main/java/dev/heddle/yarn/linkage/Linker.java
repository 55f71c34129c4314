package dev.heddle.yarn.linkage;

import dev.heddle.bootstrap.jvm.Arrangement;
import dev.heddle.bootstrap.jvm.RuntimeLayout;
import dev.heddle.bootstrap.loading.UnsupportedApi;
import dev.heddle.bootstrap.settings.ScalaVersion;
import dev.heddle.yarn.linkage.ClassSummary.Reference;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Resolves an application's references against Heddle in one arrangement. */
public final class Linker implements Closeable {
  private final List<ProgramJar> jars;
  private final Map<String, Optional<ClassSummary>> visible = new HashMap<>();
  private final Map<String, Boolean> descendants = new HashMap<>();

  /** Only finds files, and loads nothing. */
  private final URLClassLoader engine;

  private final boolean withSpark;

  /** For Heddle alone. */
  public Linker(ScalaVersion scala, List<ProgramJar> jars) throws IOException {
    this(Arrangement.alone(scala, Optional.empty()), jars);
  }

  public Linker(Arrangement arrangement, List<ProgramJar> jars) throws IOException {
    this(entriesOf(arrangement), arrangement.hasSparkLibraries(), jars);
  }

  /** For a class path that holds a Spark home's jars. */
  public Linker(List<Path> classPath, List<ProgramJar> jars) throws IOException {
    this(classPath, true, jars);
  }

  private Linker(List<Path> classPath, boolean withSpark, List<ProgramJar> jars)
      throws IOException {
    this.jars = jars;
    this.withSpark = withSpark;
    URL[] urls = new URL[classPath.size()];
    for (int index = 0; index < urls.length; index++) {
      urls[index] = classPath.get(index).toUri().toURL();
    }
    this.engine = new URLClassLoader(urls, ClassLoader.getPlatformClassLoader());
  }

  private static List<Path> entriesOf(Arrangement arrangement) {
    List<Path> entries = new ArrayList<>();
    String classPath = arrangement.classPath(RuntimeLayout.directory(), "", List.of());
    for (String entry : classPath.split(File.pathSeparator, -1)) {
      entries.add(Path.of(entry));
    }
    entries.addAll(arrangement.lentJars());
    return entries;
  }

  public boolean has(String className) throws IOException {
    return find(className).isPresent();
  }

  /** The class's file in Heddle or the JDK, or null. The file is not read. */
  public @Nullable URL inEngine(String className) {
    return engine.getResource(className + ".class");
  }

  /** Also true if the owner or a parent is missing. {@link #has} reports missing classes. */
  public boolean resolves(Reference member) throws IOException {
    return resolves(member.owner(), member.name() + member.descriptor());
  }

  private boolean resolves(String owner, String member) throws IOException {
    Optional<ClassSummary> found = find(owner);
    if (found.isEmpty() || found.get().declaredMembers().contains(member)) {
      return true;
    }
    for (String parent : found.get().parents()) {
      if (!member.startsWith("<init>") && resolves(parent, member)) {
        return true;
      }
    }
    return false;
  }

  /** Whether a class is Spark's, or inherits from one that is. */
  public boolean descendsFromSpark(String className) throws IOException {
    if (className.startsWith(ProgramJar.SPARK)) {
      return true;
    }
    Boolean known = descendants.putIfAbsent(className, false);
    if (known != null) {
      return known;
    }
    Optional<ClassSummary> found = inJars(className);
    for (String parent : found.isPresent() ? found.get().parents() : List.<String>of()) {
      if (descendsFromSpark(parent)) {
        descendants.put(className, true);
        return true;
      }
    }
    return false;
  }

  /** The engine's class, or else the application's. */
  public Optional<ClassSummary> find(String name) throws IOException {
    Optional<ClassSummary> known = visible.get(name);
    if (known == null) {
      known = readFromEngine(name);
      known = known.isPresent() ? known : inJars(name);
      visible.put(name, known);
    }
    return known;
  }

  /** Reads a class without caching it. */
  Optional<ClassSummary> readFromEngine(String name) throws IOException {
    try (InputStream in = engine.getResourceAsStream(name + ".class")) {
      return in == null
          ? Optional.empty()
          : Optional.of(ClassSummary.read(in.readAllBytes(), name));
    }
  }

  private Optional<ClassSummary> inJars(String name) throws IOException {
    String dotted = name.replace('/', '.');
    for (ProgramJar jar : jars) {
      if (jar.supplies(name) && (withSpark || UnsupportedApi.partOf(dotted).isEmpty())) {
        return Optional.of(jar.read(name));
      }
    }
    return Optional.empty();
  }

  @Override
  public void close() throws IOException {
    engine.close();
  }
}
