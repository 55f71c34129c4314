package dev.heddle.bootstrap.jvm;

import dev.heddle.bootstrap.settings.ScalaVersion;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.JarFile;

/**
 * The jars that a site has dropped among Heddle's, such as a file system's connector. Every JVM of
 * an application has them after Heddle's jars and a Spark home's, which keeps the shared classes
 * valid.
 */
public final class AddedJars {
  /** What their directory is called in a container's working directory. */
  public static final String CONTAINER_DIRECTORY = "__heddle_added__";

  private AddedJars() {}

  /** In the order of their names. A directory without Heddle's main jar has none. */
  public static List<Path> in(Path heddleJars) {
    String main = RuntimeLayout.mainJar(ScalaVersion.V2_13);
    String[] files = heddleJars.toAbsolutePath().toFile().list();
    if (files == null || !List.of(files).contains(main)) {
      return List.of();
    }
    Set<String> own = new HashSet<>(RuntimeLayout.jarsBeforeSpark(ScalaVersion.V2_13));
    own.addAll(classPathOf(heddleJars.resolve(main)));
    List<Path> added = new ArrayList<>();
    for (String file : files) {
      if (file.endsWith(".jar") && !file.startsWith("heddle") && !own.contains(file)) {
        added.add(heddleJars.resolve(file));
      }
    }
    added.sort(null);
    return added;
  }

  private static List<String> classPathOf(Path file) {
    try (JarFile jar = new JarFile(file.toFile())) {
      Attributes manifest = jar.getManifest().getMainAttributes();
      return List.of(manifest.getValue(Attributes.Name.CLASS_PATH).split(" "));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
