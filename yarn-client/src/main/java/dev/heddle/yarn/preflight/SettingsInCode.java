package dev.heddle.yarn.preflight;

import dev.heddle.bootstrap.settings.ApplicationSettings;
import dev.heddle.bootstrap.settings.DynamicAllocationSettings;
import dev.heddle.bootstrap.settings.InvalidSettingException;
import dev.heddle.bootstrap.settings.SettingChecks;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.yarn.reach.Code;
import dev.heddle.yarn.reach.Instructions;
import dev.heddle.yarn.reach.Method;
import dev.heddle.yarn.reach.Reach;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** The settings that a job's live code makes, where the key is a literal. */
final class SettingsInCode {
  private static final String MASTER = ApplicationSettings.MASTER.key();

  /** A master that Heddle lacks. Usage text such as {@code spark://host:port} does not match. */
  static final Pattern OTHER_MASTER =
      Pattern.compile("(spark|k8s|mesos)://(?!.*(?i::port$|<)).+|local-cluster\\[.+");

  private static final Pattern SETTER =
      Pattern.compile(
          "set|setIfMissing|setProperty|setConf|config|put|<init>|\\$minus\\$greater.*");
  private static final Pattern GETTER = Pattern.compile("get(?!Name).*|contains.*|remove|equals");

  /** How many instructions may lie between a key and its setter, to compute the value. */
  private static final int FARTHEST_SETTER = 12;

  /**
   * @param value absent if it is computed
   */
  record Assignment(String user, String key, Optional<String> value) {}

  private final Set<Assignment> assignments = new LinkedHashSet<>();

  SettingsInCode(Reach reach) {
    for (Method method : reach.methods()) {
      if (method.owner().role() != Code.Role.LIBRARY) {
        for (AbstractInsnNode instruction : method.node().instructions) {
          String text = Instructions.text(instruction);
          if (text != null) {
            read(method.owner(), text, instruction);
          }
        }
      }
    }
  }

  Set<Assignment> all() {
    return assignments;
  }

  private void read(Code code, String text, AbstractInsnNode at) {
    String user = code.toString();
    String next = at.getNext() instanceof MethodInsnNode call ? call.name : "";
    boolean literal = at instanceof LdcInsnNode;
    if ((literal && (next.equals("setMaster") || next.equals("master")))
        || (OTHER_MASTER.matcher(text).matches() && !next.endsWith("With"))) {
      assignments.add(new Assignment(user, MASTER, Optional.of(text)));
    } else if (literal && text.startsWith("spark.")) {
      AbstractInsnNode value = next.equals("ArrowAssoc") ? at.getNext().getNext() : at.getNext();
      AbstractInsnNode step = value;
      boolean isRead = false;
      for (int distance = 0; step != null && distance < FARTHEST_SETTER; distance++) {
        String called = step instanceof MethodInsnNode call ? call.name : "";
        if (distance > 0 && SETTER.matcher(called).matches()) {
          Optional<String> known = distance == 1 ? constant(value, step) : Optional.empty();
          assignments.add(new Assignment(user, text, known));
          return;
        }
        isRead |= GETTER.matcher(called).matches();
        step = distance <= 1 && isRead ? null : step.getNext();
      }
      // The key is kept in a constant, or passed on, and may be set anywhere.
      if (!isRead && code.role() == Code.Role.OWN) {
        assignments.add(new Assignment(user, text, Optional.empty()));
      }
    }
  }

  private static Optional<String> constant(AbstractInsnNode value, AbstractInsnNode setter) {
    if (value instanceof LdcInsnNode literal) {
      return Optional.of(literal.cst.toString());
    }
    boolean isFlag = setter instanceof MethodInsnNode call && call.desc.contains(";Z)");
    return isFlag
            && (value.getOpcode() == Opcodes.ICONST_0 || value.getOpcode() == Opcodes.ICONST_1)
        ? Optional.of(String.valueOf(value.getOpcode() == Opcodes.ICONST_1))
        : Optional.empty();
  }

  /** The settings that Heddle would refuse when the context is made. */
  List<Obstacle> obstacles() {
    List<Obstacle> obstacles = new ArrayList<>();
    for (Assignment made : assignments) {
      if (made.value().isEmpty() && SettingChecks.mayRefuse(made.key())) {
        obstacles.add(
            Obstacle.doubt("%s may set %s, which Heddle cannot honour.", made.user(), made.key()));
      } else if (made.value().isPresent()) {
        // Dynamic allocation is on, so that no value is refused only because it needs that.
        Map<String, String> alone =
            new HashMap<>(Map.of(DynamicAllocationSettings.ENABLED.key(), "true"));
        alone.put(made.key(), made.value().get());
        try {
          SettingChecks.requireValid(new Settings(alone), Map.of(made.key(), made.user()));
        } catch (InvalidSettingException reason) {
          obstacles.add(new Obstacle(Obstacle.Kind.DOUBT, String.valueOf(reason.getMessage())));
        }
      }
    }
    return obstacles;
  }
}
