package dev.heddle.bootstrap.loading;

import static dev.heddle.bootstrap.loading.Library.startsWithAny;

import dev.heddle.bootstrap.jvm.Arrangement;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLConnection;
import java.nio.file.Path;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.util.Collections;
import java.util.Enumeration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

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
 * A whole Hadoop among them is still passed over, since no file could be read with two Hadoops
 * loaded.
 *
 * <p>A {@link Library} has one loader. If the application brings it, this loader defines all of it,
 * even a class that only the engine's version has. The parent sees the extra class path too, and
 * defines its classes for both, unless they could then link to the wrong version of a library.
 *
 * <p>With Spark's libraries the order is Spark's: without {@code userFirst}, the parent comes
 * first.
 */
public final class ApplicationClassLoader extends URLClassLoader {
  private static final List<String> ENGINE =
      List.of("java/", "org/apache/spark/", "scala/", "dev/heddle/");
  private static final String HADOOP = "org/apache/hadoop/";
  private static final List<String> SHARED =
      List.of(
          HADOOP,
          "com/codahale/metrics/",
          "com/esotericsoftware/",
          "com/twitter/chill/",
          "org/objenesis/",
          "org/slf4j/",
          "org/apache/log4j/",
          "org/apache/logging/",
          "org/apache/commons/logging/");
  private static final String SLF4J_PROVIDER = "slf4j.provider";
  private static final String SERVICES = "META-INF/services/";

  /** Where libraries read their own version. */
  private static final String MAVEN_METADATA = "META-INF/maven/";

  static {
    registerAsParallelCapable();
  }

  private final boolean userFirst;
  private final boolean withSpark;
  private final BroughtLibraries brought = new BroughtLibraries(this);

  /** Only tells which files are on the extra class path, and loads nothing. */
  private final @Nullable URLClassLoader extra;

  /**
   * @param extraClassPath the value of an {@code extraClassPath} setting, which the JVM's own class
   *     path has after the engine
   */
  public ApplicationClassLoader(
      List<Path> jars, String extraClassPath, boolean userFirst, ClassLoader parent) {
    super(new URL[0], parent);
    this.userFirst = userFirst;
    Arrangement arrangement = Arrangement.current();
    this.withSpark = arrangement.hasSparkLibraries();
    List<Path> entries = withSpark ? List.of() : ExtraClassPath.entries(extraClassPath);
    URL[] urls = new URL[entries.size()];
    for (int index = 0; index < urls.length; index++) {
      urls[index] = toUrl(entries.get(index));
    }
    this.extra = urls.length == 0 ? null : new URLClassLoader(urls, null);
    for (List<Path> place : userFirst ? List.of(jars, entries) : List.of(entries, jars)) {
      for (Path entry : place) {
        addJar(entry);
      }
    }
    for (Path lent : arrangement.lentJars()) {
      addJar(lent);
    }
  }

  /** Whether a class is the engine's even if the application brings one of that name. */
  public static boolean isShared(String internalName) {
    return startsWithAny(internalName, ENGINE) || startsWithAny(internalName, SHARED);
  }

  /** Appends a jar, unless it is there already. Thread-safe. */
  public void addJar(Path jar) {
    addURL(toUrl(jar));
  }

  private static URL toUrl(Path entry) {
    try {
      return entry.toFile().getCanonicalFile().toURI().toURL();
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
      String file = classFile(name);
      if (isDefinedHere(file)) {
        if (name.equals("org.slf4j.LoggerFactory")) {
          freeTheLoggingProvider();
        }
        return findResource(file) != null ? findClass(name) : borrow(name);
      }
      try {
        return getParent().loadClass(name);
      } catch (ClassNotFoundException e) {
        if (withSpark) {
          return findClass(name);
        }
        if (StandIns.isWanted(name) && findResource(file) == null) {
          byte[] empty = StandIns.classFile(name);
          return defineClass(name, empty, 0, empty.length);
        }
        Optional<String> part = UnsupportedApi.partOf(name);
        if (part.isPresent()) {
          throw new ClassNotFoundException(name + " (Heddle does not include " + part.get() + ")");
        }
        return findClass(name);
      }
    }
  }

  private boolean isDefinedHere(String file) {
    boolean shared = startsWithAny(file, SHARED);
    if (startsWithAny(file, ENGINE) || ((shared || withSpark) && !userFirst && extra == null)) {
      return false;
    }
    Library library = libraryOf(file);
    if (library != null) {
      return brought.contains(library);
    }
    URL own = findResource(file);
    if (own == null || getPlatformClassLoader().getResource(file) != null) {
      return false;
    }
    if (!isOnExtraClassPath(own, file)) {
      return !shared || (userFirst && !(file.startsWith(HADOOP) && hasWholeHadoop()));
    }
    // The package is checked too, since HBase has Hadoop's prefix but none of its packages.
    return !(shared && isInEnginePackage(file)) && brought.containsAny();
  }

  /** A path's library. Null with Spark's libraries, since the engine's own are then renamed. */
  private @Nullable Library libraryOf(String path) {
    return withSpark ? null : Library.of(path);
  }

  private boolean hasWholeHadoop() {
    return findResource(HADOOP + "conf/Configuration.class") != null
        && findResource(HADOOP + "fs/FileSystem.class") != null;
  }

  /** The application's own SLF4J would fail on the engine's provider, and then log nothing. */
  private static void freeTheLoggingProvider() {
    if (System.getProperty(SLF4J_PROVIDER, "").startsWith("dev.heddle.")) {
      // This binds the engine's SLF4J while the property still names its provider.
      LoggerFactory.getILoggerFactory();
      System.clearProperty(SLF4J_PROVIDER);
    }
  }

  private boolean isOnExtraClassPath(URL found, String path) {
    return extra != null && found.toString().equals(String.valueOf(extra.findResource(path)));
  }

  private boolean isInEnginePackage(String file) {
    String directory = file.substring(0, file.lastIndexOf('/') + 1);
    URL first = getParent().getResource(directory);
    return first != null && !isOnExtraClassPath(first, directory);
  }

  /** Defines a class from the parent's file, so that it links to the application's version. */
  private Class<?> borrow(String name) throws ClassNotFoundException {
    URL file = getParent().getResource(classFile(name));
    if (file == null) {
      throw new ClassNotFoundException(name);
    }
    try {
      URLConnection connection = file.openConnection();
      URL source = connection instanceof JarURLConnection jar ? jar.getJarFileURL() : file;
      try (InputStream in = connection.getInputStream()) {
        byte[] bytes = in.readAllBytes();
        return defineClass(
            name, bytes, 0, bytes.length, new CodeSource(source, (CodeSigner[]) null));
      }
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }

  @Override
  public @Nullable URL getResource(String name) {
    URL own = isOwnFirst(name) ? findResource(name) : null;
    return own != null ? own : super.getResource(name);
  }

  @Override
  public Enumeration<URL> getResources(String name) throws IOException {
    List<URL> own = Collections.list(findResources(name));
    if (hidesTheEngines(name, own)) {
      return Collections.enumeration(own);
    }
    List<URL> parents = Collections.list(getParent().getResources(name));
    // Both loaders find the resources on the extra class path, so drop the duplicates.
    Map<String, URL> distinct = new LinkedHashMap<>();
    for (List<URL> place : isOwnFirst(name) ? List.of(own, parents) : List.of(parents, own)) {
      for (URL url : place) {
        distinct.putIfAbsent(url.toString(), url);
      }
    }
    return Collections.enumeration(distinct.values());
  }

  private boolean isOwnFirst(String resource) {
    if (resource.endsWith(".class")) {
      return isDefinedHere(resource);
    }
    Library library = libraryOf(resource);
    return library != null
        ? brought.contains(library)
        : userFirst || (!withSpark && resource.startsWith(MAVEN_METADATA));
  }

  private boolean hidesTheEngines(String resource, List<URL> own) {
    if (resource.startsWith(SERVICES)) {
      // The engine's providers are not made for the application's copy of a service.
      String service = classFile(resource.substring(SERVICES.length()));
      return isDefinedHere(service) && findResource(service) != null;
    }
    Library library = libraryOf(resource);
    return library != null && !own.isEmpty() && brought.contains(library);
  }

  private static String classFile(String className) {
    return className.replace('.', '/').concat(".class");
  }
}
