package dev.heddle.yarn.preflight;

import static dev.heddle.yarn.linkage.ProgramJar.SCALA;
import static dev.heddle.yarn.linkage.ProgramJar.SPARK;

import dev.heddle.bootstrap.jvm.Arrangement;
import dev.heddle.bootstrap.loading.StandIns;
import dev.heddle.bootstrap.loading.UnsupportedApi;
import dev.heddle.bootstrap.settings.SparkHome;
import dev.heddle.yarn.linkage.ClassSummary.Reference;
import dev.heddle.yarn.linkage.Linker;
import dev.heddle.yarn.reach.Code;
import dev.heddle.yarn.reach.Code.Role;
import dev.heddle.yarn.reach.Instructions;
import dev.heddle.yarn.reach.JobClasses;
import dev.heddle.yarn.reach.JobClasses.Place;
import dev.heddle.yarn.reach.Method;
import dev.heddle.yarn.reach.Reach;
import dev.heddle.yarn.reach.Roots;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;

/**
 * Finds the classes and members that a job's live code would not find on Heddle. Libraries often
 * name what they can do without, so a gap in their code counts only if Spark has what is missing.
 */
final class Gaps {
  /** These members exist for the sake of Spark's libraries, but refuse a program's calls. */
  private static final Set<String> REFUSING =
      Set.of("statusStore", "getMapSizesByExecutorId", "setupEndpoint");

  private final JobClasses classes;
  private final Arrangement arrangement;
  private final Linker onHeddle;
  private final Linker onSpark;

  /** For each gap, the first class that needs what is missing. */
  private final Map<String, Code> users = new LinkedHashMap<>();

  /** The instructions that are sure to fail, each with its gap. */
  private final Map<AbstractInsnNode, String> failing = new IdentityHashMap<>();

  private Gaps(JobClasses classes, Arrangement arrangement, Linker onHeddle, Linker onSpark) {
    this.classes = classes;
    this.arrangement = arrangement;
    this.onHeddle = onHeddle;
    this.onSpark = onSpark;
  }

  /**
   * A gap that the main method cannot avoid comes first.
   *
   * @param seesAll whether the job has no jars that only the cluster's nodes hold
   */
  static List<Obstacle> find(
      JobClasses classes, Reach reach, Arrangement arrangement, String main, boolean seesAll)
      throws IOException {
    List<Path> ofHome = arrangement.home().map(SparkHome::jarPaths).orElse(List.of());
    try (Linker onHeddle = new Linker(arrangement, classes.jars());
        Linker onSpark = new Linker(ofHome, classes.jars())) {
      Gaps gaps = new Gaps(classes, arrangement, onHeddle, onSpark);
      gaps.search(reach, seesAll);
      return gaps.obstacles(new FailingPaths(reach, gaps.failing).fromMain(classes, main));
    }
  }

  private void search(Reach reach, boolean seesAll) throws IOException {
    for (Code code : reach.classes()) {
      for (String parent : code.summary().parents()) {
        if (lacks(code, parent)) {
          users.putIfAbsent(describe(parent), code);
        }
      }
    }
    for (Method method : reach.methods()) {
      for (AbstractInsnNode instruction : method.node().instructions) {
        String type = Instructions.type(instruction);
        String gap = type == null ? null : gap(method.owner(), instruction, type);
        if (type != null && gap != null) {
          users.putIfAbsent(gap, method.owner());
          // A cast is not sure to fail, since casting null loads no class.
          boolean links =
              instruction.getOpcode() == Opcodes.NEW || Instructions.member(instruction) != null;
          if (links && (seesAll || UnsupportedApi.partOf(dotted(type)).isPresent())) {
            failing.put(instruction, gap);
          }
        }
      }
    }
  }

  private @Nullable String gap(Code user, AbstractInsnNode instruction, String type)
      throws IOException {
    if (lacks(user, type)) {
      boolean standsIn =
          Instructions.literal(instruction) != null
              && (StandIns.isOnlyRegistered(dotted(type))
                  || (StandIns.comesWithSpark(dotted(type)) && registersClasses(user)));
      return standsIn ? null : describe(type);
    }
    Reference member = Instructions.member(instruction);
    return member != null && member.owner().equals(type) && lacks(user, member)
        ? UnsupportedApi.describe(member.toString())
        : null;
  }

  private static boolean registersClasses(Code user) {
    return user.summary().usedMembers().stream()
        .anyMatch(member -> member.name().startsWith("register"));
  }

  private boolean lacks(Code user, String type) throws IOException {
    boolean ofSpark = type.startsWith(SPARK) || type.startsWith(SCALA);
    if (!ofSpark) {
      Place place = classes.placeOf(type);
      return place == Place.HOME
          ? !arrangement.borrows()
          : place == Place.NOWHERE && user.role() == Role.OWN;
    }
    if (UnsupportedApi.outOfScope(dotted(type)).isPresent()) {
      return true;
    }
    return !onHeddle.has(type)
        && classes.placeOf(type) != Place.SITE
        && (user.role() == Role.OWN || arrangement.home().isEmpty() || onSpark.has(type));
  }

  private boolean lacks(Code user, Reference member) throws IOException {
    String owner = member.owner();
    if (owner.startsWith("java")) {
      return false;
    }
    if (owner.startsWith(SPARK) && REFUSING.contains(member.name())) {
      return !owner.startsWith(Roots.SQL);
    }
    // A third-party library differs from Spark's only where Heddle supplies its own version.
    boolean mayDiffer =
        owner.startsWith(SCALA)
            || onHeddle.descendsFromSpark(owner)
            || (!arrangement.borrows()
                && user.role() == Role.OWN
                && classes.placeOf(owner) == Place.ENGINE);
    return mayDiffer
        && !onHeddle.resolves(member)
        && (user.role() == Role.OWN || arrangement.home().isEmpty() || onSpark.resolves(member));
  }

  private List<Obstacle> obstacles(Optional<String> unavoidable) {
    List<String> gaps = new ArrayList<>(users.keySet());
    gaps.sort(
        Comparator.comparing((String gap) -> !unavoidable.equals(Optional.of(gap)))
            .thenComparing(gap -> UnsupportedApi.outOfScope(gap).isEmpty()));
    List<Obstacle> obstacles = new ArrayList<>();
    for (String gap : gaps) {
      obstacles.add(
          new Obstacle(
              unavoidable.equals(Optional.of(gap)) ? Obstacle.Kind.FAILURE : Obstacle.Kind.DOUBT,
              "%s needs %s, which %s".formatted(users.get(gap), gap, absence(gap))));
    }
    return obstacles;
  }

  private String absence(String gap) {
    if (gap.startsWith("scala.")) {
      return "Heddle with Scala %s lacks. %s"
          .formatted(
              arrangement.scala(), UnsupportedApi.howToSupplyScala(gap, arrangement.scala()));
    }
    boolean nowhere =
        arrangement.home().isPresent()
            && gap.matches("[\\w.]+\\.[A-Z][\\w$]*")
            && classes.placeOf(gap.replace('.', '/')) == Place.NOWHERE;
    return nowhere ? "neither its jars, Heddle nor the Spark home have." : "Heddle lacks.";
  }

  private static String describe(String type) {
    return UnsupportedApi.describe(dotted(type));
  }

  private static String dotted(String type) {
    return type.replace('/', '.');
  }
}
