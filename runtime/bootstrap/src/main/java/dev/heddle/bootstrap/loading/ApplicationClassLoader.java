package dev.heddle.bootstrap.loading;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Loads the application's classes. A class is looked up in this order:
 *
 * <ol>
 *   <li>the JDK and the libraries whose types cross between engine and application;
 *   <li>the extra class path, then the application's jars;
 *   <li>the engine's other libraries.
 * </ol>
 *
 * <p>With {@code userFirst}, the jars come straight after the JDK, the Spark API, Scala and Heddle.
 */
public final class ApplicationClassLoader extends URLClassLoader {
  private static final List<String> ENGINE = List.of("org.apache.spark.", "scala.", "dev.heddle.");
  private static final List<String> SHARED =
      List.of(
          "org.apache.hadoop.",
          "com.esotericsoftware.",
          "org.objenesis.",
          "org.slf4j.",
          "org.apache.log4j.",
          "org.apache.logging.",
          "org.apache.commons.logging.");
  private static final String SERVICES = "META-INF/services/";

  static {
    registerAsParallelCapable();
  }

  private final boolean userFirst;
  private final boolean hasExtraClassPath;

  /**
   * @param extraClassPath the value of an {@code extraClassPath} setting, which the JVM's own class
   *     path ends with
   */
  public ApplicationClassLoader(
      List<Path> jars, String extraClassPath, boolean userFirst, ClassLoader parent) {
    super(new URL[0], parent);
    this.userFirst = userFirst;
    List<Path> extra = userFirst ? List.of() : expand(extraClassPath);
    this.hasExtraClassPath = !extra.isEmpty();
    for (Path entry : extra) {
      addJar(entry);
    }
    for (Path jar : jars) {
      addJar(jar);
    }
  }

  /** Appends a jar, unless it is there already. Thread-safe. */
  public void addJar(Path jar) {
    try {
      addURL(jar.toFile().getCanonicalFile().toURI().toURL());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    synchronized (getClassLoadingLock(name)) {
      Class<?> found = findLoadedClass(name);
      if (found != null) {
        return found;
      }
      if (!comesFromEngineFirst(name)) {
        return isOwn(name) ? findClass(name) : getParent().loadClass(name);
      }
      try {
        return getParent().loadClass(name);
      } catch (ClassNotFoundException e) {
        Optional<String> part = UnsupportedApi.partOf(name);
        if (part.isPresent()) {
          throw new ClassNotFoundException(name + " (Heddle does not include " + part.get() + ")");
        }
        return findClass(name);
      }
    }
  }

  @Override
  public @Nullable URL getResource(String name) {
    boolean ownFirst =
        name.endsWith(".class") ? !comesFromEngineFirst(name.replace('/', '.')) : userFirst;
    URL own = ownFirst ? findResource(name) : null;
    return own != null ? own : super.getResource(name);
  }

  @Override
  public Enumeration<URL> getResources(String name) throws IOException {
    if (name.startsWith(SERVICES)) {
      // The engine's providers do not implement the application's copy of a service.
      String service = name.substring(SERVICES.length());
      if (!comesFromEngineFirst(service) && isOwn(service)) {
        return findResources(name);
      }
    }
    if (!userFirst) {
      return super.getResources(name);
    }
    List<URL> all = Collections.list(findResources(name));
    all.addAll(Collections.list(getParent().getResources(name)));
    return Collections.enumeration(all);
  }

  private boolean comesFromEngineFirst(String name) {
    return name.startsWith("java.")
        || startsWithAny(name, ENGINE)
        || (!userFirst && startsWithAny(name, SHARED));
  }

  private boolean isOwn(String className) {
    String file = className.replace('.', '/').concat(".class");
    URL own = findResource(file);
    if (own == null || getPlatformClassLoader().getResource(file) != null) {
      return false;
    }
    // The parent sees the extra class path too, and one class file must not become two classes.
    return !hasExtraClassPath
        || !own.toString().equals(String.valueOf(getParent().getResource(file)));
  }

  private static boolean startsWithAny(String name, List<String> prefixes) {
    for (String prefix : prefixes) {
      if (name.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }

  private static List<Path> expand(String classPath) {
    List<Path> entries = new ArrayList<>();
    for (String entry : classPath.split(File.pathSeparator)) {
      if (entry.equals("*") || entry.endsWith("/*")) {
        File[] files = new File(entry).getAbsoluteFile().getParentFile().listFiles();
        for (File file : files == null ? new File[0] : files) {
          if (file.getName().endsWith(".jar")) {
            entries.add(file.toPath());
          }
        }
      } else if (!entry.isEmpty()) {
        entries.add(Path.of(entry));
      }
    }
    return entries;
  }
}
