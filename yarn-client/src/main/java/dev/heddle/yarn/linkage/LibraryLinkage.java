package dev.heddle.yarn.linkage;

import dev.heddle.bootstrap.jvm.RuntimeLayout;
import dev.heddle.bootstrap.settings.SparkHome;
import dev.heddle.yarn.linkage.ClassSummary.Reference;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * Finds the members of the engine that a home's batch libraries name and Heddle lacks. It follows
 * the libraries into the helpers that they borrow from Spark's core. That takes a few seconds.
 */
public final class LibraryLinkage {
  private static final Pattern LIBRARY_JARS =
      Pattern.compile("spark-(sql|sql-api|catalyst|hive|avro|mllib|graphx)_.*");

  /** Streaming, Python, R, Spark Connect and Spark's pages. */
  private static final Pattern OUT_OF_SCOPE =
      Pattern.compile(
          "[sS]treaming|[pP]ython|Continuous|Pipelined|ExternalUDF|/r/|/connect/|/ui/(?!SQLAppStatus)");

  /** The parts of Spark's core that Heddle replaces, and that never run. */
  private static final Pattern REPLACED =
      Pattern.compile(
          ProgramJar.SPARK
              + "(broadcast/|deploy/(?!SparkHadoopUtil)|rpc/|scheduler/|shuffle/|status/|executor/Executor|storage/(BlockManager|memory/)|util/JsonProtocol).*");

  /** Members that no batch program reaches. {@code docs/libraries.md} gives the reasons. */
  public static final List<String> LEFT_OUT =
      List.of(
          "SparkContext.allAddedArchives",
          "SparkContext.allAddedFiles",
          "SparkContext.allAddedJars",
          "rpc.RpcEnv.openChannel",
          "rpc.RpcEnv.setupEndpointRef",
          "rpc.RpcEnvFileServer.removeFile",
          "rpc.RpcEnvFileServer.removeJar",
          "shuffle.ShuffleManager.shuffleBlockResolver",
          "storage.BlockManager.TempFileBasedBlockStoreUpdater",
          "storage.BlockManager.removeBlock");

  private final Linker linker;
  private final ProgramJar fronts;

  /** The parents of each class that has been read. */
  private final Map<String, List<String>> parents = new HashMap<>();

  /** For each of Spark's classes, the classes that extend it or use a member of it. */
  private final Map<String, List<String>> users = new HashMap<>();

  private LibraryLinkage(Linker linker, ProgramJar fronts) {
    this.linker = linker;
    this.fronts = fronts;
  }

  /**
   * Each missing member, with a class that names it, sorted. {@code heddleJars} is the directory of
   * Heddle's jars.
   */
  public static List<String> missingMembers(SparkHome home, Path heddleJars) throws IOException {
    List<Path> classPath = new ArrayList<>();
    RuntimeLayout.jarsBeforeSpark(home.scala())
        .forEach(jar -> classPath.add(heddleJars.resolve(jar)));
    List<String> libraries = new ArrayList<>();
    for (String name : home.jarNames()) {
      if (name.startsWith("spark-") || name.startsWith("scala-library")) {
        classPath.add(home.jars().resolve(name));
      }
      if (LIBRARY_JARS.matcher(name).matches()) {
        try (ProgramJar jar = new ProgramJar(home.jars().resolve(name))) {
          libraries.addAll(jar.classes());
        }
      }
    }
    try (Linker linker = new Linker(classPath, List.of());
        ProgramJar fronts = new ProgramJar(classPath.get(0))) {
      LibraryLinkage linkage = new LibraryLinkage(linker, fronts);
      linkage.follow(libraries);
      return linkage.unresolved();
    }
  }

  /** Keeps little of each class, since there are tens of thousands. */
  private void follow(List<String> libraries) throws IOException {
    Deque<String> remaining = new ArrayDeque<>(libraries);
    Set<String> seen = new HashSet<>(libraries);
    while (!remaining.isEmpty()) {
      String name = remaining.pop();
      Optional<ClassSummary> read =
          isFollowed(name) ? linker.readFromEngine(name) : Optional.empty();
      if (read.isEmpty()) {
        continue;
      }
      parents.put(name, read.get().parents());
      Set<String> owners = new HashSet<>(read.get().parents());
      read.get().usedMembers().forEach(member -> owners.add(member.owner()));
      for (String owner : owners) {
        if (owner.startsWith(ProgramJar.SPARK)) {
          users.computeIfAbsent(owner, first -> new ArrayList<>()).add(name);
          if (seen.add(owner)) {
            remaining.add(owner);
          }
        }
      }
    }
  }

  private boolean isFollowed(String name) {
    return name.startsWith(ProgramJar.SPARK)
        && !fronts.has(name)
        && !OUT_OF_SCOPE.matcher(name).find()
        && !REPLACED.matcher(name).matches();
  }

  private boolean inheritsFromHeddle(String name) {
    return fronts.has(name)
        || parents.getOrDefault(name, List.of()).stream().anyMatch(this::inheritsFromHeddle);
  }

  private List<String> unresolved() throws IOException {
    Set<String> owners = new HashSet<>(users.keySet());
    owners.removeIf(owner -> !inheritsFromHeddle(owner));
    Set<String> concerned = new TreeSet<>();
    owners.forEach(owner -> concerned.addAll(users.getOrDefault(owner, List.of())));
    Map<String, String> missing = new TreeMap<>();
    for (String user : concerned) {
      for (Reference member : linker.readFromEngine(user).orElseThrow().usedMembers()) {
        if (owners.contains(member.owner()) && !linker.resolves(member) && !isLeftOut(member)) {
          missing.putIfAbsent(member.toString(), member + " in " + user.replace('/', '.'));
        }
      }
    }
    return List.copyOf(missing.values());
  }

  private static boolean isLeftOut(Reference member) {
    String owner = member.owner().substring(ProgramJar.SPARK.length()).replace('/', '.');
    return LEFT_OUT.contains(owner + "." + member.name().replaceFirst("\\$default\\$\\d+", ""));
  }
}
