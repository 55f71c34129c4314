package dev.heddle.yarn.preflight;

import dev.heddle.yarn.linkage.ClassSummary.Reference;
import dev.heddle.yarn.reach.Code;
import dev.heddle.yarn.reach.Instructions;
import dev.heddle.yarn.reach.JobClasses;
import dev.heddle.yarn.reach.Method;
import dev.heddle.yarn.reach.Reach;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/**
 * Tells whether a program is sure to fail: whether every way through its main method comes to a
 * failing instruction, throws, or exits with an error. Every branch and every exception handler
 * counts as possible.
 */
final class FailingPaths {
  /** Calls deeper than this are assumed to return. */
  private static final int DEEPEST_CALL = 100;

  /** Whether a method can return or exit successfully, and the first failure on its other paths. */
  private static final class Ends {
    boolean returns;
    boolean exits;
    Optional<String> failure = Optional.empty();

    boolean well() {
      return returns || exits;
    }

    static Ends unknown() {
      Ends ends = new Ends();
      ends.returns = true;
      return ends;
    }
  }

  private final Reach reach;
  private final Map<AbstractInsnNode, String> failing;
  private final Map<MethodNode, Ends> known = new IdentityHashMap<>();

  /**
   * @param failing by instruction, why it fails
   */
  FailingPaths(Reach reach, Map<AbstractInsnNode, String> failing) {
    this.reach = reach;
    this.failing = failing;
  }

  /** The first failure, or empty if the program can end successfully. */
  Optional<String> fromMain(JobClasses classes, String mainClass) throws IOException {
    Code main = classes.code(mainClass);
    MethodNode start = main == null ? null : main.method(JobClasses.MAIN);
    if (start == null || failing.isEmpty()) {
      return Optional.empty();
    }
    Code object = classes.code(mainClass + "$");
    for (MethodNode method : object == null ? List.<MethodNode>of() : object.methods()) {
      // The body of a Scala object that extends App.
      start = method.name.startsWith("delayedEndpoint$") ? method : start;
    }
    // A program that cannot succeed even without the failures, such as one that polls until it is
    // killed, proves nothing.
    Ends ends = endsOf(start, 0);
    return !ends.well() && new FailingPaths(reach, Map.of()).endsOf(start, 0).well()
        ? ends.failure
        : Optional.empty();
  }

  private Ends endsOf(MethodNode method, int depth) throws IOException {
    if (known.containsKey(method) || depth > DEEPEST_CALL) {
      return known.getOrDefault(method, Ends.unknown());
    }
    known.put(method, Ends.unknown());
    Ends ends = new Ends();
    Deque<AbstractInsnNode> waiting = new ArrayDeque<>(List.of(method.instructions.getFirst()));
    Set<AbstractInsnNode> seen = new HashSet<>(waiting);
    while (!waiting.isEmpty()) {
      AbstractInsnNode instruction = waiting.remove();
      List<AbstractInsnNode> next = handlers(method, instruction);
      if (goesOn(instruction, ends, depth)) {
        next.addAll(successors(instruction));
      }
      next.stream().filter(seen::add).forEach(waiting::add);
    }
    known.put(method, ends);
    return ends;
  }

  private boolean goesOn(AbstractInsnNode instruction, Ends ends, int depth) throws IOException {
    int opcode = instruction.getOpcode();
    if (failing.containsKey(instruction)) {
      ends.failure = ends.failure.or(() -> Optional.ofNullable(failing.get(instruction)));
      return false;
    }
    if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN) {
      ends.returns = true;
      return false;
    }
    Reference call = Instructions.member(instruction);
    if (!(instruction instanceof MethodInsnNode) || call == null) {
      return opcode != Opcodes.ATHROW;
    }
    if (call.name().equals("exit") && call.owner().matches("java/lang/\\w+|scala/sys/.*")) {
      int status = instruction.getPrevious().getOpcode();
      ends.exits |=
          status == Opcodes.ICONST_0 || status < Opcodes.ICONST_M1 || status > Opcodes.SIPUSH;
      return false;
    }
    Optional<Method> target = reach.onlyTarget(opcode, call);
    Ends inner = target.isEmpty() ? Ends.unknown() : endsOf(target.get().node(), depth + 1);
    ends.exits |= inner.exits;
    ends.failure = inner.returns ? ends.failure : ends.failure.or(() -> inner.failure);
    return inner.returns;
  }

  private static List<AbstractInsnNode> handlers(MethodNode method, AbstractInsnNode instruction) {
    InsnList all = method.instructions;
    int index = all.indexOf(instruction);
    List<AbstractInsnNode> handlers = new ArrayList<>();
    for (TryCatchBlockNode block : method.tryCatchBlocks) {
      if (all.indexOf(block.start) <= index && index < all.indexOf(block.end)) {
        handlers.add(block.handler);
      }
    }
    return handlers;
  }

  private static List<AbstractInsnNode> successors(AbstractInsnNode instruction) {
    List<AbstractInsnNode> next = new ArrayList<>();
    if (instruction instanceof TableSwitchInsnNode table) {
      next.addAll(table.labels);
      next.add(table.dflt);
    } else if (instruction instanceof LookupSwitchInsnNode lookup) {
      next.addAll(lookup.labels);
      next.add(lookup.dflt);
    } else {
      if (instruction instanceof JumpInsnNode jump) {
        next.add(jump.label);
      }
      if (instruction.getOpcode() != Opcodes.GOTO && instruction.getNext() != null) {
        next.add(instruction.getNext());
      }
    }
    return next;
  }
}
