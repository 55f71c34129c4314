package dev.heddle.dataflow.closure;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * The body of a lambda, or of one of Scala's partial functions.
 *
 * @param methods empty for any other object, and for a function whose class file cannot be read
 */
public record FunctionCode(@Nullable String sourceFile, List<MethodNode> methods) {
  private static final FunctionCode NONE = new FunctionCode(null, List.of());

  /** The serialized form of a serializable lambda. Null for any other object. */
  public static @Nullable SerializedLambda describe(Object function) {
    if (!function.getClass().isHidden()) {
      return null;
    }
    try {
      Method describe = function.getClass().getDeclaredMethod("writeReplace");
      return describe.trySetAccessible()
              && describe.invoke(function) instanceof SerializedLambda lambda
          ? lambda
          : null;
    } catch (ReflectiveOperationException notSerializable) {
      return null;
    }
  }

  public static FunctionCode of(Object function) {
    Class<?> type = function.getClass();
    SerializedLambda lambda = describe(function);
    if (type.getClassLoader() == null
        || (lambda == null && !type.getName().contains("$anonfun$"))) {
      return NONE;
    }
    String owner = lambda == null ? type.getName().replace('.', '/') : lambda.getImplClass();
    ClassNode file =
        new ClassNode(Opcodes.ASM9) {
          @Override
          public @Nullable MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] thrown) {
            return isBody(name, descriptor, lambda)
                ? super.visitMethod(access, name, descriptor, signature, thrown)
                : null;
          }
        };
    try (InputStream bytes = type.getClassLoader().getResourceAsStream(owner + ".class")) {
      new ClassReader(bytes).accept(file, ClassReader.SKIP_FRAMES);
    } catch (IOException | IllegalArgumentException absentOrTooNew) {
      return NONE;
    }
    return new FunctionCode(file.sourceFile, file.methods);
  }

  /** A Scala lambda may point at a boxing method, {@code f$adapted}. Its body is then {@code f}. */
  private static boolean isBody(
      String method, String descriptor, @Nullable SerializedLambda lambda) {
    if (lambda == null) {
      return method.startsWith("apply");
    }
    String name = lambda.getImplMethodName();
    return name.equals(method + "$adapted")
        || (name.equals(method) && descriptor.equals(lambda.getImplMethodSignature()));
  }

  /** Such as "Orders.scala:12". Null if the class was compiled without line numbers. */
  public @Nullable String place() {
    for (AbstractInsnNode instruction : instructions()) {
      if (instruction instanceof LineNumberNode number && sourceFile != null) {
        return sourceFile + ":" + number.line;
      }
    }
    return null;
  }

  /** Whether the body itself has a Scala {@code return} to the method around it. */
  public boolean returnsBeyondItself() {
    return instructions().stream()
        .anyMatch(
            instruction ->
                instruction instanceof TypeInsnNode made
                    && made.getOpcode() == Opcodes.NEW
                    && made.desc.startsWith("scala/runtime/NonLocalReturnControl"));
  }

  public List<AbstractInsnNode> instructions() {
    List<AbstractInsnNode> all = new ArrayList<>();
    methods.forEach(method -> method.instructions.forEach(all::add));
    return all;
  }
}
