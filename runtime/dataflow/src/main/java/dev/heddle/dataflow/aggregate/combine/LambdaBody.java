package dev.heddle.dataflow.aggregate.combine;

import dev.heddle.dataflow.closure.FunctionCode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Works out the formula of a lambda of two arguments from its bytecode, if the lambda only adds,
 * calls {@code max} or {@code min}, and makes tuples or takes them apart. Boxing is left out of the
 * formula.
 */
final class LambdaBody {
  private static final int LONGEST = 400;
  private static final String TUPLE = "scala/Tuple\\d+(\\$mc\\w+\\$sp)?";
  private static final String ELEMENT = "\\._(\\d+)(?:\\$mc[IJD]\\$sp)?";
  private static final Pattern TAKES_ELEMENT = Pattern.compile(TUPLE + ELEMENT);

  /**
   * Calls that box or unbox without changing the value. Those of bytes and shorts are left out,
   * since they would pass for ints. The JVM's verifier rules out other mixtures of types.
   */
  private static final Pattern KEEPS_VALUE =
      Pattern.compile(
          "java/lang/(Integer\\.intValue|Long\\.longValue|Double\\.doubleValue)"
              + "|scala/runtime/BoxesRunTime\\.(unboxTo(Int|Long|Double)|boxTo(Integer|Long|Double))"
              + "|java/lang/(Integer|Long|Double)\\.valueOf"
              + "|scala/Predef\\$\\.(int|long|double)Wrapper");

  private static final Formula SCAFFOLD = new Formula("scaffold", List.of());

  private final List<Formula> stack = new ArrayList<>();
  private final Map<Integer, Formula> variables = new HashMap<>();

  private LambdaBody() {}

  /** Null if the lambda does anything else, or its body cannot be read. */
  static @Nullable Formula formulaOf(Object lambda) {
    List<MethodNode> methods = FunctionCode.of(lambda).methods();
    return methods.size() == 1 && (methods.get(0).access & Opcodes.ACC_STATIC) != 0
        ? new LambdaBody().run(methods.get(0))
        : null;
  }

  private @Nullable Formula run(MethodNode method) {
    variables.put(0, Formula.FIRST);
    variables.put(Type.getArgumentTypes(method.desc)[0].getSize(), Formula.SECOND);
    AbstractInsnNode next = settled(method.instructions.getFirst());
    for (int steps = 0; next != null && steps < LONGEST; steps++) {
      if (next.getOpcode() >= Opcodes.IRETURN && next.getOpcode() <= Opcodes.ARETURN) {
        return pop();
      }
      next = follows(next) ? settled(next.getNext()) : null;
    }
    return null;
  }

  /** The first instruction from this one on that does anything but jump. */
  private static @Nullable AbstractInsnNode settled(@Nullable AbstractInsnNode start) {
    AbstractInsnNode at = start;
    for (int steps = 0; at != null && steps < LONGEST; steps++) {
      if (at.getOpcode() > Opcodes.NOP && at.getOpcode() != Opcodes.GOTO) {
        return at;
      }
      at = at instanceof JumpInsnNode jump ? jump.label : at.getNext();
    }
    return null;
  }

  /** Applies the instruction to the stack. False if it has no place in a formula. */
  private boolean follows(AbstractInsnNode instruction) {
    int code = instruction.getOpcode();
    if (instruction instanceof VarInsnNode variable) {
      if (code >= Opcodes.ISTORE) {
        variables.put(variable.var, pop());
        return true;
      }
      return push(variables.get(variable.var));
    }
    if (instruction instanceof MethodInsnNode call) {
      return push(resultOf(call));
    }
    if (instruction instanceof FieldInsnNode field) {
      return code == Opcodes.GETSTATIC
          ? field.owner.startsWith("scala/") && push(SCAFFOLD)
          : code == Opcodes.GETFIELD && push(elementOf(pop(), field.owner + "." + field.name));
    }
    return switch (code) {
      case Opcodes.IADD -> push(new Formula("sumI", pop(2)));
      case Opcodes.LADD -> push(new Formula("sumJ", pop(2)));
      case Opcodes.DADD -> push(new Formula("sumD", pop(2)));
      case Opcodes.NEW -> push(SCAFFOLD);
      case Opcodes.DUP -> push(stack.get(stack.size() - 1));
      case Opcodes.CHECKCAST -> true;
      // The only branch allowed is that of a Scala pattern, which throws on a null tuple.
      case Opcodes.IFNULL ->
          pop(1).size() == 1
              && settled(((JumpInsnNode) instruction).label) instanceof TypeInsnNode made
              && made.desc.equals("scala/MatchError");
      default -> false;
    };
  }

  private @Nullable Formula resultOf(MethodInsnNode call) {
    List<Formula> arguments = pop(Type.getArgumentTypes(call.desc).length);
    Formula target = call.getOpcode() == Opcodes.INVOKESTATIC ? SCAFFOLD : pop();
    String name = call.owner + "." + call.name;
    if (call.name.equals("<init>")) {
      return call.owner.matches(TUPLE) && !stack.isEmpty() && pop().equals(SCAFFOLD)
          ? new Formula(call.owner, arguments)
          : null;
    }
    if (KEEPS_VALUE.matcher(name).matches() && !call.desc.contains("String")) {
      return arguments.isEmpty() ? target : arguments.get(0);
    }
    return arguments.isEmpty()
        ? elementOf(target, name)
        : Formula.ofCall(name, call.desc, arguments);
  }

  private static @Nullable Formula elementOf(Formula tuple, String member) {
    Matcher element = TAKES_ELEMENT.matcher(member);
    return element.matches() ? tuple.element(Integer.parseInt(element.group(2)) - 1) : null;
  }

  private boolean push(@Nullable Formula value) {
    return value != null && stack.add(value);
  }

  private Formula pop() {
    return stack.remove(stack.size() - 1);
  }

  private List<Formula> pop(int count) {
    List<Formula> top = stack.subList(stack.size() - count, stack.size());
    List<Formula> taken = List.copyOf(top);
    top.clear();
    return taken;
  }
}
