package dev.heddle.yarn.reach;

import dev.heddle.yarn.linkage.ProgramJar;
import dev.heddle.yarn.version.CallersHome;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The configuration files of a site that name classes for a job to load. */
public final class SiteFiles {
  private static final List<String> DIRECTORIES =
      List.of("SPARK_CONF_DIR", CallersHome.CONFIGURATION, "HADOOP_CONF_DIR", "YARN_CONF_DIR");
  private static final String CORE = "core-site.xml";
  private static final List<String> FOR_ALL =
      List.of(CORE, "hdfs-site.xml", "mapred-site.xml", "metrics.properties");
  private static final List<String> FOR_SQL = List.of("hive-site.xml");

  private final Map<String, String> environment;

  public SiteFiles(Map<String, String> environment) {
    this.environment = environment;
  }

  /** The site's files that exist. */
  public List<Path> files() {
    List<Path> files = find(FOR_ALL);
    files.addAll(find(FOR_SQL));
    return files;
  }

  List<String> classes() throws IOException {
    return classesIn(FOR_ALL);
  }

  List<String> classesForSql() throws IOException {
    return classesIn(FOR_SQL);
  }

  public boolean asksForKerberos() throws IOException {
    return text(List.of(CORE))
        .matches("(?s).*hadoop.security.authentication</name>\\s*<value>\\s*(?i:kerberos).*");
  }

  /** Spark's own sinks and codecs are left out, since Heddle accepts their names. */
  private List<String> classesIn(List<String> files) throws IOException {
    List<String> classes = Names.in(text(files).replaceAll("[<>\\s]+", ","));
    classes.removeIf(name -> name.startsWith(ProgramJar.SPARK));
    return classes;
  }

  /** The files' text, without comments. Latin-1 will do, since the names that matter are ASCII. */
  private String text(List<String> names) throws IOException {
    StringBuilder text = new StringBuilder();
    for (Path file : find(names)) {
      text.append(Files.readString(file, StandardCharsets.ISO_8859_1)).append('\n');
    }
    return text.toString().replaceAll("(?s:<!--.*?-->)|(?m:^[ \\t]*#.*)", "");
  }

  private List<Path> find(List<String> names) {
    List<Path> files = new ArrayList<>();
    for (String variable : DIRECTORIES) {
      String directory = environment.getOrDefault(variable, "");
      for (String name : directory.isEmpty() ? List.<String>of() : names) {
        Path file = Path.of(directory, name);
        if (file.toFile().isFile() && file.toFile().canRead()) {
          files.add(file);
        }
      }
    }
    return files;
  }
}
