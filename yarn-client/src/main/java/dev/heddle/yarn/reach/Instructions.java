package dev.heddle.yarn.reach;

import dev.heddle.yarn.linkage.ClassSummary.Reference;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** Tells what an instruction refers to. */
public final class Instructions {
  private Instructions() {}

  /** The member that the instruction uses. For a lambda, that is the method with its body. */
  public static @Nullable Reference member(AbstractInsnNode instruction) {
    if (instruction instanceof MethodInsnNode call) {
      return new Reference(call.owner, call.name, call.desc);
    }
    if (instruction instanceof FieldInsnNode field) {
      return new Reference(field.owner, field.name, field.desc);
    }
    if (instruction instanceof InvokeDynamicInsnNode dynamic) {
      for (Object argument : dynamic.bsmArgs) {
        if (argument instanceof Handle body) {
          return new Reference(body.getOwner(), body.getName(), body.getDesc());
        }
      }
    }
    return null;
  }

  /** The class of a literal such as {@code String.class}. */
  public static @Nullable String literal(AbstractInsnNode instruction) {
    return instruction instanceof LdcInsnNode constant && constant.cst instanceof Type type
        ? classIn(type)
        : null;
  }

  /** The class, or array's element class, that the instruction makes, casts to or uses. */
  public static @Nullable String type(AbstractInsnNode instruction) {
    Reference member = member(instruction);
    if (member != null) {
      return classIn(Type.getObjectType(member.owner()));
    }
    return instruction instanceof TypeInsnNode use
        ? classIn(Type.getObjectType(use.desc))
        : literal(instruction);
  }

  /** The string that the instruction loads, or the constant parts of one that it concatenates. */
  public static @Nullable String text(AbstractInsnNode instruction) {
    Object constant = instruction instanceof LdcInsnNode load ? load.cst : null;
    if (instruction instanceof InvokeDynamicInsnNode join && join.bsmArgs.length > 0) {
      constant = join.bsmArgs[0];
    }
    return constant instanceof String text ? text : null;
  }

  /** Whether the call's last argument is a literal. */
  public static boolean takesLiteral(AbstractInsnNode call) {
    return call.getPrevious() instanceof LdcInsnNode;
  }

  /** The classes in the descriptor of a method or a field. */
  public static List<String> classesIn(String descriptor) {
    List<String> classes = new ArrayList<>();
    for (int start = descriptor.indexOf('L'); start >= 0; ) {
      int end = descriptor.indexOf(';', start);
      classes.add(descriptor.substring(start + 1, end));
      start = descriptor.indexOf('L', end);
    }
    return classes;
  }

  private static @Nullable String classIn(Type type) {
    Type element = type.getSort() == Type.ARRAY ? type.getElementType() : type;
    return element.getSort() == Type.OBJECT ? element.getInternalName() : null;
  }
}
