package dev.heddle.integration.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.integration.harness.Result;
import dev.heddle.integration.harness.Submit;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Reads the public signatures in Spark's jars, without loading them, and looks for each here. */
class LinkageIT {
  private static final String PACKAGE = "org.apache.spark.api.java.";
  private static final String SCALA_PROGRAMS = "dev.heddle.scalaprograms.linkage.";
  private static final Pattern CLASSES =
      Pattern.compile(
          "org/apache/spark/api/java/(JavaSparkContext|Java(Pair|Double|Hadoop|NewHadoop)?RDD|(Abstract)?JavaRDDLike|Optional|StorageLevels|function/[A-Z]\\w+)\\.class");
  private static final Pattern EXCLUDED =
      Pattern.compile("\\$|\\.union:\\(Lscala/collection/|\\.env:|ResourceProfile");
  private static final Pattern MEMBER =
      Pattern.compile("(?m)^  public (static )?.*?([\\w.$]+)(\\(.*|;)\n    descriptor: (.*)");

  private record Member(String owner, String name, String descriptor, boolean isStatic) {
    @Override
    public String toString() {
      return owner + "." + name + ":" + descriptor;
    }

    /** A bridge has the same as the method that it leads to. */
    String call() {
      return owner + "." + name + ":" + descriptor.substring(0, descriptor.indexOf(')') + 1);
    }
  }

  private static String javap(String... arguments) {
    StringWriter text = new StringWriter();
    PrintWriter out = new PrintWriter(text);
    assertThat(ToolProvider.findFirst("javap").orElseThrow().run(out, out, arguments))
        .as("%s", text)
        .isZero();
    return text.toString();
  }

  /** What javap says of each class of a jar whose file name matches, by the class's name. */
  private static Map<String, String> describe(Path jar, Pattern files, String... options)
      throws IOException {
    Map<String, String> descriptions = new TreeMap<>();
    try (ZipFile entries = new ZipFile(jar.toFile())) {
      for (String file :
          entries.stream().map(ZipEntry::getName).filter(files.asMatchPredicate()).toList()) {
        descriptions.put(
            file.replace(".class", "").replace('/', '.'),
            javap(
                Stream.concat(Stream.of(options), Stream.of("jar:" + jar.toUri() + "!/" + file))
                    .toArray(String[]::new)));
      }
    }
    return descriptions;
  }

  private static Map<String, String> classesOf(String release) throws IOException {
    Map<String, String> classes = new TreeMap<>();
    try (Stream<Path> jars = Files.list(Engines.PROGRAMS.resolve("releases"))) {
      for (Path jar :
          jars.filter(path -> path.getFileName().toString().contains("-" + release + "."))
              .toList()) {
        classes.putAll(describe(jar, CLASSES, "-public", "-s"));
      }
    }
    assertThat(classes).hasSize(32);
    return classes;
  }

  private static List<Member> membersOf(String release) throws IOException {
    List<Member> members = new ArrayList<>();
    classesOf(release)
        .forEach(
            (owner, text) ->
                MEMBER
                    .matcher(text)
                    .results()
                    .map(
                        found ->
                            new Member(
                                owner,
                                found.group(2).equals(owner) ? "<init>" : found.group(2),
                                found.group(4),
                                found.group(1) != null))
                    .filter(member -> !EXCLUDED.matcher(member.toString()).find())
                    .forEach(members::add));
    assertThat(members).hasSizeGreaterThan(450);
    return members;
  }

  @ParameterizedTest
  @ValueSource(strings = {"3.5", "4.3"})
  void everySignatureResolves(String release) throws IOException {
    assertThat(membersOf(release)).allSatisfy(LinkageIT::resolve);
  }

  private static void resolve(Member member) throws ReflectiveOperationException {
    MethodHandles.Lookup lookup = MethodHandles.publicLookup();
    Class<?> owner = Class.forName(member.owner());
    boolean isField = !member.descriptor().startsWith("(");
    MethodType type =
        MethodType.fromMethodDescriptorString(
            (isField ? "()" : "") + member.descriptor(), owner.getClassLoader());
    if (isField) {
      lookup.findStaticGetter(owner, member.name(), type.returnType());
    } else if (member.name().equals("<init>")) {
      lookup.findConstructor(owner, type);
    } else if (member.isStatic()) {
      lookup.findStatic(owner, member.name(), type);
    } else {
      lookup.findVirtual(owner, member.name(), type);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"3.5", "4.3"})
  void everyClassHasSparksKindAndSupertypes(String release) throws IOException {
    assertThat(classesOf(release).entrySet())
        .allSatisfy(
            type -> {
              String name = type.getKey();
              String text = type.getValue();
              Class<?> ours = Class.forName(name);
              String header =
                  text.lines()
                      .filter(line -> line.endsWith("{"))
                      .findFirst()
                      .orElseThrow()
                      .replaceAll("<[^<>]*(<[^<>]*>[^<>]*)*>", "");
              assertThat(ours.isInterface()).as(header).isEqualTo(header.contains("interface "));
              for (String word : header.split("[ ,]")) {
                // Scala 2.12 has a Serializable of its own, which Java programs never name.
                if (word.contains(".")) {
                  assertThat(
                          Class.forName(word.replace("scala.Serializable", "java.io.Serializable")))
                      .isAssignableFrom(ours);
                }
              }
            });
  }

  /** The tour's results are compared with Spark's, so this makes that comparison complete. */
  @Test
  void theTourCallsEveryMethod() throws IOException {
    Set<String> called = new HashSet<>();
    for (String text :
        describe(Engines.JAR, Pattern.compile(".*Tour.*\\.class"), "-v", "-p").values()) {
      Pattern.compile(
              "Methodref .*// +(org/apache/spark/api/java/[\\w/]+)\\.\"?([\\w<>]+)\"?:(\\(.*\\))")
          .matcher(text)
          .results()
          .forEach(
              call -> {
                called.add(
                    call.group(1).replace('/', '.') + "." + call.group(2) + ":" + call.group(3));
                if (call.group(1).contains("RDD")) {
                  called.add(PACKAGE + "JavaRDDLike." + call.group(2) + ":" + call.group(3));
                }
              });
    }
    assertThat(
            membersOf("4.3").stream()
                .filter(
                    member ->
                        member.descriptor().startsWith("(") && !member.owner().contains("Abstract"))
                .map(Member::call)
                .filter(call -> !called.contains(call)))
        .isEmpty();
  }

  /** Gives the members that the Scala tour does not use. */
  private static List<String> survey(Release release, Path file) throws Exception {
    return Engines.startJava(
            release.scalaPrograms() + File.pathSeparator + release.classPath(),
            file.getParent(),
            List.of(SCALA_PROGRAMS + "Survey", file.toString()))
        .call()
        .succeeded();
  }

  @ParameterizedTest
  @EnumSource
  void everyScalaMemberLinksAndTheScalaTourUsesIt(Release release, @TempDir Path directory)
      throws Exception {
    Path expected = directory.resolve("expected");
    List<String> unused = survey(release, expected);
    Result check =
        Submit.local()
            .jar(release.scalaPrograms())
            .run(SCALA_PROGRAMS + "Check", expected.toString());
    assertThat(check.succeeded())
        .satisfiesExactly(
            // Levels that programs have stored must still open.
            line -> assertThat(line).endsWith("StorageLevel: is no java.io.Externalizable"),
            // Its module lies below that of RDD. Scala calls the companion's method.
            line -> assertThat(line).contains(".Partitioner: lacks defaultPartitioner:"),
            line -> assertThat(line).matches("checked \\d{4} members"));
    assertThat(unused).as("members that the tour does not use").isEmpty();
  }
}
