package dev.heddle.yarn.submit;

import dev.heddle.bootstrap.settings.InvalidSettingException;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import java.util.SortedMap;
import java.util.TreeMap;

/** Reads a file such as spark-defaults.conf: Java's properties syntax, in UTF-8. */
final class PropertiesFile {
  private PropertiesFile() {}

  static SortedMap<String, String> read(Path file) {
    // The file is read twice, first by the launcher, and a pipe would be empty the second time.
    if (!Files.isRegularFile(file)) {
      throw new InvalidSettingException(
          "The properties file " + file + " does not exist or is not a regular file.");
    }
    Properties properties = new Properties();
    try {
      String text = new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
      // Windows editors add a byte order mark.
      properties.load(new StringReader(text.replace("\uFEFF", "")));
    } catch (IOException | IllegalArgumentException e) {
      throw new InvalidSettingException("Cannot read the properties file " + file + ": " + e);
    }
    SortedMap<String, String> values = new TreeMap<>();
    for (String key : properties.stringPropertyNames()) {
      // Only keys and values are checked. A comment in another encoding is harmless, as on Spark.
      if (key.indexOf('\0') >= 0 || (key + properties.getProperty(key)).indexOf(0xfffd) >= 0) {
        throw new InvalidSettingException(
            "The properties file " + file + " is not UTF-8 text. Save it as UTF-8.");
      }
      values.put(key, trim(properties.getProperty(key)));
    }
    return values;
  }

  /** Trims trailing blanks but not line ends, which must have been written as escapes. */
  private static String trim(String value) {
    int end = value.length();
    while (end > 0 && " \t\f".indexOf(value.charAt(end - 1)) >= 0) {
      end--;
    }
    return value.substring(0, end);
  }
}
