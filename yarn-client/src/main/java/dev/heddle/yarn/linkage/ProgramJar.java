package dev.heddle.yarn.linkage;

import dev.heddle.bootstrap.loading.UnsupportedApi;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.zip.ZipEntry;

/** One of an application's jars. A bundled Spark's or Scala's classes do not count as its own. */
public final class ProgramJar implements Closeable {
  public static final String SPARK = "org/apache/spark/";
  public static final String SCALA = "scala/";
  private static final String SUFFIX = ".class";

  private final Path path;
  private final JarFile jar;
  private final boolean bundlesSpark;
  private final boolean bundlesScala;
  private final Map<String, ClassSummary> known = new HashMap<>();

  public ProgramJar(Path path) throws IOException {
    this.path = path;
    this.jar = new JarFile(path.toFile(), false);
    this.bundlesSpark = has(SPARK + "SparkContext");
    this.bundlesScala = has(SCALA + "Predef");
  }

  public Optional<String> mainClass() throws IOException {
    return attribute(Attributes.Name.MAIN_CLASS);
  }

  String classPath() throws IOException {
    return attribute(Attributes.Name.CLASS_PATH).orElse("");
  }

  private Optional<String> attribute(Attributes.Name name) throws IOException {
    Manifest manifest = jar.getManifest();
    String value = manifest == null ? null : manifest.getMainAttributes().getValue(name);
    return value == null ? Optional.empty() : Optional.of(value.strip());
  }

  /** The first bytes of each file that is wanted, read as Latin-1. */
  public List<String> texts(Predicate<String> wanted, int bytes) throws IOException {
    List<String> texts = new ArrayList<>();
    for (JarEntry entry : jar.stream().filter(file -> wanted.test(file.getName())).toList()) {
      try (InputStream in = jar.getInputStream(entry)) {
        texts.add(new String(in.readNBytes(bytes), StandardCharsets.ISO_8859_1));
      }
    }
    return texts;
  }

  public boolean has(String className) {
    return jar.getEntry(className + SUFFIX) != null;
  }

  public boolean owns(String className) {
    return !isBundled(className) && has(className);
  }

  /** Whether the class can be loaded from this jar. Of a bundled Scala, only the modules can. */
  public boolean supplies(String className) {
    boolean mayBeBundled =
        !className.startsWith(SCALA)
            || UnsupportedApi.scalaModuleOf(className.replace('/', '.')).isPresent();
    return mayBeBundled ? has(className) : owns(className);
  }

  private boolean isBundled(String name) {
    return (bundlesSpark && name.startsWith(SPARK)) || (bundlesScala && name.startsWith(SCALA));
  }

  /** The names of its own classes, in the order of the file. */
  public List<String> classes() {
    List<String> names = new ArrayList<>();
    for (Enumeration<JarEntry> entries = jar.entries(); entries.hasMoreElements(); ) {
      String file = entries.nextElement().getName();
      if (file.endsWith(SUFFIX) && !isBundled(file)) {
        names.add(file.substring(0, file.length() - SUFFIX.length()));
      }
    }
    return names;
  }

  /** Reads a class that the jar {@link #has}, and remembers it. */
  public ClassSummary get(String className) throws IOException {
    ClassSummary summary = known.get(className);
    if (summary == null) {
      summary = read(className);
      known.put(className, summary);
    }
    return summary;
  }

  /** The internal names of the classes that it offers to a {@code ServiceLoader}. */
  public List<String> providersOf(String service) throws IOException {
    ZipEntry entry = jar.getEntry(serviceFile(service));
    return entry == null ? List.of() : providersIn(jar.getInputStream(entry));
  }

  static String serviceFile(String service) {
    return "META-INF/services/" + service.replace('/', '.');
  }

  static List<String> providersIn(InputStream serviceFile) throws IOException {
    try (serviceFile) {
      return new String(serviceFile.readAllBytes(), StandardCharsets.UTF_8)
          .lines()
          .map(line -> line.replaceFirst("#.*", "").strip().replace('.', '/'))
          .filter(name -> !name.isEmpty())
          .toList();
    }
  }

  /** Reads a class without caching it. */
  public ClassSummary read(String className) throws IOException {
    return ClassSummary.read(bytes(className), className);
  }

  public byte[] bytes(String className) throws IOException {
    try (InputStream in = jar.getInputStream(new ZipEntry(className + SUFFIX))) {
      return in.readAllBytes();
    }
  }

  @Override
  public void close() throws IOException {
    jar.close();
  }

  @Override
  public String toString() {
    return String.valueOf(path.getFileName());
  }
}
