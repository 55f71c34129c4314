package dev.heddle.dataflow.aggregate.combine;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.SerializedLambda;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Reads a lambda's bytecode, to see whether it only unboxes its two arguments and combines them.
 */
final class LambdaBody {
  private static final Pattern ARITHMETIC =
      Pattern.compile("(?:0 unbox 1|1 unbox 0) unbox (sum|max|min) box return ");

  private LambdaBody() {}

  /** Gives "sum", "max" or "min", or "" for any other body and for one that cannot be read. */
  static String operation(SerializedLambda lambda, ClassLoader loader, String box) {
    ClassNode owner = new ClassNode();
    try (InputStream file = loader.getResourceAsStream(lambda.getImplClass() + ".class")) {
      new ClassReader(file).accept(owner, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    } catch (IOException | IllegalArgumentException absentOrTooNew) {
      return "";
    }
    StringBuilder steps = new StringBuilder();
    for (MethodNode method : owner.methods) {
      if (method.name.equals(lambda.getImplMethodName())
          && method.desc.equals(lambda.getImplMethodSignature())
          && (method.access & Opcodes.ACC_STATIC) != 0) {
        for (AbstractInsnNode instruction : method.instructions) {
          steps.append(step(instruction, box)).append(' ');
        }
      }
    }
    Matcher body = ARITHMETIC.matcher(steps);
    return body.matches() ? body.group(1) : "";
  }

  private static String step(AbstractInsnNode instruction, String box) {
    if (instruction instanceof MethodInsnNode call) {
      if (Arithmetic.isOperation(call.owner, call.name, box)) {
        return call.name;
      }
      // A byte or a short would pass for an int. The JVM's verifier rules out the other mixtures.
      boolean unboxes = call.name.matches("(int|long|double)Value");
      return !call.owner.equals(box)
          ? "?"
          : unboxes ? "unbox" : call.name.equals("valueOf") ? "box" : "?";
    }
    return switch (instruction.getOpcode()) {
      case Opcodes.ALOAD -> Integer.toString(((VarInsnNode) instruction).var);
      case Opcodes.IADD, Opcodes.LADD, Opcodes.DADD -> "sum";
      case Opcodes.ARETURN -> "return";
      default -> "?";
    };
  }
}
