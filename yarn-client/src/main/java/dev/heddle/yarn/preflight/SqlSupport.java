package dev.heddle.yarn.preflight;

import dev.heddle.bootstrap.jvm.Arrangement;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.yarn.linkage.ClassSummary.Reference;
import dev.heddle.yarn.linkage.ProgramJar;
import dev.heddle.yarn.preflight.SettingsInCode.Assignment;
import dev.heddle.yarn.reach.Code;
import dev.heddle.yarn.reach.Instructions;
import dev.heddle.yarn.reach.JobClasses;
import dev.heddle.yarn.reach.Method;
import dev.heddle.yarn.reach.Reach;
import dev.heddle.yarn.reach.Roots;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;

/** Tells whether a job uses Spark's libraries only in ways that Heddle is tested with. */
final class SqlSupport {
  private static final List<String> LIBRARIES = List.of("sql/", "ml/", "mllib/", "graphx/");
  private static final String EXTENSIONS = "spark.sql.extensions";
  private static final String LISTENERS = "spark.sql.queryExecutionListeners";
  private static final String CATALOGS = "spark.sql.catalog.";
  private static final String CATALOG = Roots.SQL + "connector/catalog/CatalogPlugin";

  /** Features of tested connectors that need Spark's block manager. */
  private static final List<String> FAILING =
      List.of(
          "spark.databricks.delta.optimizeWrite.enabled",
          "spark.databricks.delta.properties.defaults.autoOptimize.optimizeWrite",
          "spark.sql.iceberg.executor-cache.locality.enabled");

  private static final String DELTA = "io/delta/sql/DeltaSparkSessionExtension";

  /** A writer's option, or a table's property in a statement, that asks for optimized writes. */
  private static final Pattern OPTIMIZED_WRITES =
      Pattern.compile(
          "(?i)^optimizeWrite$|(?<!\\.)delta\\.autoOptimize\\.optimizeWrite(?!\\W*false)");

  private final JobClasses classes;
  private final Reach reach;
  private final List<Assignment> settings = new ArrayList<>();
  private final Set<String> plugins = new LinkedHashSet<>();
  private final Set<String> optimizingWriters = new LinkedHashSet<>();
  private boolean used;

  SqlSupport(JobClasses classes, Reach reach, Settings given, SettingsInCode inCode) {
    this.classes = classes;
    this.reach = reach;
    for (Map.Entry<String, String> setting : given.asMap().entrySet()) {
      settings.add(new Assignment("", setting.getKey(), Optional.of(setting.getValue())));
    }
    settings.addAll(inCode.all());
    settings.removeIf(made -> !reads(made.key()) || made.value().orElse("?").isBlank());
    for (Method method : reach.methods()) {
      if (method.owner().role() != Code.Role.LIBRARY) {
        for (AbstractInsnNode instruction : method.node().instructions) {
          read(method.owner(), Instructions.member(instruction));
          if (asksForOptimizedWrites(instruction) && classes.isTested(DELTA)) {
            optimizingWriters.add(method.owner().toString());
          }
        }
      }
    }
  }

  /** Whether a setting bears on the answer. */
  static boolean reads(String key) {
    return namesPlugins(key) || key.equals(LISTENERS) || FAILING.contains(key);
  }

  private static boolean namesPlugins(String key) {
    return key.equals(EXTENSIONS)
        || (key.startsWith(CATALOGS) && key.indexOf('.', CATALOGS.length()) < 0);
  }

  private void read(Code user, @Nullable Reference member) {
    if (member != null && member.owner().startsWith(ProgramJar.SPARK)) {
      for (String library : LIBRARIES) {
        used |= member.owner().startsWith(library, ProgramJar.SPARK.length());
      }
      if (member.owner().equals(Roots.SQL + "SparkSessionExtensions")) {
        plugins.add(user.toString());
      }
    }
  }

  private static boolean asksForOptimizedWrites(AbstractInsnNode instruction) {
    String text = Instructions.text(instruction);
    return text != null
        && OPTIMIZED_WRITES.matcher(text).find()
        && instruction.getNext().getOpcode() != Opcodes.ICONST_0
        && !"false".equals(Instructions.text(instruction.getNext()));
  }

  boolean isUsed() {
    return used;
  }

  /** Whether the session has extensions or listeners, which Heddle's own session cannot run. */
  boolean extendsSession() throws IOException {
    for (Assignment made : settings) {
      if (made.key().equals(EXTENSIONS) || made.key().equals(LISTENERS)) {
        return true;
      }
    }
    return used && !classes.providersOf(Roots.EXTENSIONS).isEmpty();
  }

  /**
   * @param objection why the home's libraries cannot be borrowed
   */
  List<Obstacle> obstacles(Arrangement arrangement, Optional<String> objection) {
    List<Obstacle> obstacles = new ArrayList<>();
    String start = "The job uses Spark's libraries, and the Spark home ";
    if (objection.isPresent()) {
      obstacles.add(Obstacle.doubt("%s%s.", start, objection.get()));
    } else if (arrangement.hasSparkLibraries() && arrangement.home().orElseThrow().isVendors()) {
      obstacles.add(
          Obstacle.doubt(
              "%sis %s, a vendor's build that Heddle is not tested with.",
              start, arrangement.home().orElseThrow()));
    }
    for (Assignment made : settings) {
      if (FAILING.contains(made.key()) && !made.value().orElse("").equalsIgnoreCase("false")) {
        obstacles.add(Obstacle.doubt("Heddle cannot honour %s.", made.key()));
      }
    }
    for (String user : optimizingWriters) {
      obstacles.add(
          Obstacle.doubt("%s asks for Delta's optimized writes, which Heddle lacks.", user));
    }
    for (Assignment made : settings) {
      if (namesPlugins(made.key())
          && made.value().isEmpty()
          && reach.named().stream().noneMatch(classes::isTested)) {
        obstacles.add(
            Obstacle.doubt(
                "%s computes %s, so Heddle cannot tell that it is tested with the value.",
                made.user(), made.key()));
      }
    }
    for (String plugin : untestedPlugins()) {
      obstacles.add(
          Obstacle.doubt(
              "%s is an extension or a catalog that Heddle is not tested with.", plugin));
    }
    return obstacles;
  }

  private Set<String> untestedPlugins() {
    Set<String> all = new LinkedHashSet<>();
    for (Assignment made : settings) {
      for (String name : made.value().orElse("").split(",", -1)) {
        if (namesPlugins(made.key()) && !name.isBlank()) {
          all.add(name.strip());
        }
      }
    }
    all.addAll(plugins);
    for (String name : reach.named()) {
      if (classes.ancestors(name).contains(CATALOG)) {
        all.add(name.replace('/', '.'));
      }
    }
    all.removeIf(name -> classes.isTested(name.replace('.', '/')));
    return all;
  }
}
