package dev.heddle.bootstrap.loading;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads an {@code extraClassPath} setting as the JVM has read it. */
public final class ExtraClassPath {
  private ExtraClassPath() {}

  public static List<Path> entries(String setting) {
    boolean expands = !setting.isEmpty() && Boolean.getBoolean(ApplicationFiles.IN_CONTAINER);
    List<Path> entries = new ArrayList<>();
    for (String entry :
        (expands ? expand(setting, System.getenv()) : setting).split(File.pathSeparator)) {
      if (entry.equals("*") || entry.endsWith("/*")) {
        File[] files = new File(entry).getAbsoluteFile().getParentFile().listFiles();
        for (File file : files == null ? new File[0] : files) {
          if (file.getName().endsWith(".jar") || file.getName().endsWith(".JAR")) {
            entries.add(file.toPath());
          }
        }
      } else if (!entry.isEmpty()) {
        entries.add(Path.of(entry));
      }
    }
    return entries;
  }

  /** Does what YARN and a container's launch script do to the class path. */
  static String expand(String setting, Map<String, String> environment) {
    String shell =
        setting.replace("<CPS>", File.pathSeparator).replace("{{", "${").replace("}}", "}");
    return Pattern.compile("\\$(\\w+|\\{\\w+})")
        .matcher(shell)
        .replaceAll(
            variable ->
                Matcher.quoteReplacement(
                    environment.getOrDefault(variable.group(1).replaceAll("[{}]", ""), "")));
  }
}
