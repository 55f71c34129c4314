package dev.heddle.examples.benchmark;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** Finds the benchmark's programs, and chooses among them by their names and their groups'. */
final class Catalogue {
  /** Each top-level object in a group's package is a program. */
  private static final Pattern SCALA_PROGRAM =
      Pattern.compile("(dev/heddle/benchmarks/(\\w+)/(\\w+))\\$\\.class");

  private static final String SCALA_MAIN = "dev.heddle.benchmarks.Main";
  private static final Set<String> GROUPS_ON_LIBRARIES = Set.of("libraries", "frames");

  /** Programs that one application can run. */
  record Group(String name, Path jar, String mainClass) {}

  /** A program, which its group's main class knows as {@code job}. */
  record Entry(Group group, String name, String job, List<String> flags) {}

  private final List<Entry> entries = new ArrayList<>();
  private final Path scalaJar;
  private final boolean hasSparkHome;

  /** The Scala programs are those built for the Spark home's Scala, or for 2.13 without a home. */
  Catalogue(Path javaJar, Path scalaModule, @Nullable String sparkHome) throws IOException {
    Group java = new Group("java", javaJar, Program.class.getName());
    for (Program program : Program.values()) {
      String name = program.name().toLowerCase(Locale.ROOT);
      entries.add(new Entry(java, name, program.name(), program.flags));
    }
    hasSparkHome = hasJar(sparkHome, "spark-core_*");
    String release = hasJar(sparkHome, "spark-core_2.12-*") ? "spark-3" : "spark-4";
    scalaJar = scalaModule.resolve(release).resolve("target/scala-benchmarks.jar");
    if (Files.exists(scalaJar)) {
      try (ZipFile jar = new ZipFile(scalaJar.toFile())) {
        jar.stream().map(ZipEntry::getName).sorted().forEach(this::addIfProgram);
      }
    }
  }

  private static boolean hasJar(@Nullable String sparkHome, String glob) throws IOException {
    if (sparkHome == null || !Files.isDirectory(Path.of(sparkHome, "jars"))) {
      return false;
    }
    try (DirectoryStream<Path> jars = Files.newDirectoryStream(Path.of(sparkHome, "jars"), glob)) {
      return jars.iterator().hasNext();
    }
  }

  private void addIfProgram(String file) {
    Matcher parts = SCALA_PROGRAM.matcher(file);
    if (parts.matches()) {
      Group group = new Group(parts.group(2), scalaJar, SCALA_MAIN);
      String name = parts.group(3).replaceAll("\\B(?=[A-Z])", "_").toLowerCase(Locale.ROOT);
      entries.add(new Entry(group, name, parts.group(1).replace('/', '.'), List.of()));
    }
  }

  /**
   * The programs with these names or in these groups. No names means all that can run.
   *
   * @throws IllegalArgumentException if a name is unknown, or needs a Spark home and there is none
   */
  List<Entry> choose(List<String> names) {
    List<Entry> chosen =
        names.isEmpty()
            ? entries
            : names.stream().flatMap(name -> named(name).stream()).distinct().toList();
    List<Entry> unrunnable = chosen.stream().filter(this::lacksSparkHome).toList();
    if (!unrunnable.isEmpty()) {
      String message = "Set SPARK_HOME to a Spark home, which these need: " + names(unrunnable);
      if (!names.isEmpty()) {
        throw new IllegalArgumentException(message);
      }
      System.err.println("Some programs are left out. " + message);
    }
    return chosen.stream().filter(entry -> !lacksSparkHome(entry)).toList();
  }

  private List<Entry> named(String name) {
    List<Entry> found =
        entries.stream()
            .filter(
                entry ->
                    name.equalsIgnoreCase(entry.name())
                        || name.equalsIgnoreCase(entry.group().name()))
            .toList();
    if (found.isEmpty()) {
      throw new IllegalArgumentException("No program or group is named " + name + ".");
    }
    return found;
  }

  private boolean lacksSparkHome(Entry entry) {
    return !hasSparkHome && GROUPS_ON_LIBRARIES.contains(entry.group().name());
  }

  static Map<Group, List<Entry>> byGroup(List<Entry> entries) {
    return entries.stream()
        .collect(Collectors.groupingBy(Entry::group, LinkedHashMap::new, Collectors.toList()));
  }

  static String names(List<Entry> entries) {
    return entries.stream().map(Entry::name).collect(Collectors.joining(" "));
  }

  /** A line for each group, with its programs. */
  String describe() {
    List<String> lines = new ArrayList<>();
    byGroup(entries).forEach((group, members) -> lines.add(group.name() + ": " + names(members)));
    if (!Files.exists(scalaJar)) {
      lines.add("The other groups are in " + scalaJar + ", which has not been built.");
    }
    return String.join("\n", lines);
  }
}
