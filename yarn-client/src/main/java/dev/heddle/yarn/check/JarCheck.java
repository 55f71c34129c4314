package dev.heddle.yarn.check;

import dev.heddle.bootstrap.loading.UnsupportedApi;
import dev.heddle.bootstrap.settings.InvalidSettingException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.objectweb.asm.Type;

/** Finds the Spark classes and members that a jar refers to and Heddle lacks. It runs no code. */
public final class JarCheck {
  private static final String SPARK = "org/apache/spark/";
  private static final int USERS_SHOWN = 3;

  private final ZipFile jar;
  private final boolean bundlesSpark;
  private final Map<String, Optional<ClassSummary>> visible = new HashMap<>();
  private final SortedMap<String, SortedSet<String>> usersByMissing = new TreeMap<>();

  private JarCheck(ZipFile jar) {
    this.jar = jar;
    this.bundlesSpark = jar.getEntry(SPARK + "SparkContext.class") != null;
  }

  /** Prints a verdict for each jar, and returns whether all of them passed. */
  public static boolean report(List<String> jars, PrintStream out) {
    if (jars.isEmpty()) {
      throw new InvalidSettingException("--check needs at least one jar.");
    }
    boolean passed = true;
    for (String name : jars) {
      try (ZipFile jar = new ZipFile(name)) {
        SortedMap<String, SortedSet<String>> missing = new JarCheck(jar).findMissing();
        passed &= missing.isEmpty();
        out.println(
            name
                + (missing.isEmpty()
                    ? ": uses nothing that Heddle lacks"
                    : ": needs what Heddle lacks"));
        missing.forEach((what, users) -> out.println("  " + what + ", in " + someOf(users)));
      } catch (IOException e) {
        out.println(name + ": cannot be read as a jar: " + e);
        passed = false;
      }
    }
    return passed;
  }

  private static String someOf(SortedSet<String> users) {
    String first = users.stream().limit(USERS_SHOWN).collect(Collectors.joining(", "));
    return users.size() > USERS_SHOWN
        ? first + " and " + (users.size() - USERS_SHOWN) + " more"
        : first;
  }

  private SortedMap<String, SortedSet<String>> findMissing() throws IOException {
    for (ZipEntry entry : Collections.list(jar.entries())) {
      String file = entry.getName();
      if (file.endsWith(".class") && !(bundlesSpark && file.startsWith(SPARK))) {
        try (InputStream in = jar.getInputStream(entry)) {
          check(ClassSummary.read(in, file));
        }
      }
    }
    return usersByMissing;
  }

  private void check(ClassSummary user) throws IOException {
    for (String used : user.usedClasses()) {
      if (used.startsWith(SPARK) && find(used).isEmpty()) {
        String name = used.replace('/', '.');
        note(name + UnsupportedApi.partOf(name).map(part -> " (" + part + ")").orElse(""), user);
      }
    }
    for (ClassSummary.Reference used : user.usedMembers()) {
      if (used.owner().startsWith(SPARK)
          && !resolves(used.owner(), used.name() + used.descriptor())) {
        note(describe(used), user);
      }
    }
  }

  /** True also where a class on the way is missing, which is reported by itself. */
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

  /**
   * The class that the application's loader would find: the engine's, or a library's in the jar.
   */
  private Optional<ClassSummary> find(String name) throws IOException {
    Optional<ClassSummary> known = visible.get(name);
    if (known == null) {
      String file = name + ".class";
      InputStream engine = JarCheck.class.getClassLoader().getResourceAsStream(file);
      ZipEntry own =
          UnsupportedApi.partOf(name.replace('/', '.')).isEmpty() ? jar.getEntry(file) : null;
      try (InputStream in = engine != null || own == null ? engine : jar.getInputStream(own)) {
        known = in == null ? Optional.empty() : Optional.of(ClassSummary.read(in, file));
      }
      visible.put(name, known);
    }
    return known;
  }

  private void note(String missing, ClassSummary user) {
    usersByMissing
        .computeIfAbsent(missing, key -> new TreeSet<>())
        .add(user.name().replace('/', '.'));
  }

  private static String describe(ClassSummary.Reference member) {
    String name = member.owner().replace('/', '.') + "." + member.name();
    if (!member.descriptor().startsWith("(")) {
      return name;
    }
    return List.of(Type.getArgumentTypes(member.descriptor())).stream()
        .map(Type::getClassName)
        .collect(Collectors.joining(", ", name + "(", ")"));
  }
}
