package dev.heddle.yarn.reach;

import dev.heddle.yarn.linkage.ProgramJar;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Finds the classes that a job's own configuration files name. */
final class ConfigurationFiles {
  private static final Set<String> SUFFIXES =
      Set.of("conf", "properties", "yaml", "yml", "json", "xml", "ini", "toml");

  /** A limit, since a large data file may have one of those suffixes too. */
  private static final int BYTES_READ = 1 << 18;

  private ConfigurationFiles() {}

  /** The classes named in a local configuration file, if the word is its path or option=path. */
  static List<String> classesAt(String word) {
    String path = word.substring(word.lastIndexOf('=') + 1).split("#", -1)[0];
    File file = new File(path.startsWith("file:") ? path.substring("file:".length()) : path);
    if (!isOne(path) || !file.isFile()) {
      return List.of();
    }
    try (InputStream in = new FileInputStream(file)) {
      return classesIn(new String(in.readNBytes(BYTES_READ), StandardCharsets.ISO_8859_1));
    } catch (IOException unreadable) {
      return List.of();
    }
  }

  /** The classes named in the files near a jar's top. Deeper files belong to its libraries. */
  static List<String> classesIn(ProgramJar jar) throws IOException {
    List<String> classes = new ArrayList<>();
    for (String text :
        jar.texts(name -> name.indexOf('/') == name.lastIndexOf('/') && isOne(name), BYTES_READ)) {
      classes.addAll(classesIn(text));
    }
    return classes;
  }

  private static boolean isOne(String name) {
    return SUFFIXES.contains(name.substring(name.lastIndexOf('.') + 1));
  }

  private static List<String> classesIn(String text) {
    return Names.in(text.replaceAll("[^\\w.$]+", ","));
  }
}
