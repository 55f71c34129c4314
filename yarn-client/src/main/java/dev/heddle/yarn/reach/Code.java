package dev.heddle.yarn.reach;

import dev.heddle.yarn.linkage.ClassSummary;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** A class whose methods the preflight examines. */
public final class Code {
  /** How closely a class belongs to the job. */
  public enum Role {
    /** The class lies in the main class's packages. */
    OWN,
    /** The class lies in other packages, and uses Spark. */
    KNOWS_SPARK,
    /** The class lies in other packages, and does not use Spark. */
    LIBRARY
  }

  private final ClassSummary summary;
  private final Role role;
  private final ClassNode node = new ClassNode();
  private final Map<String, MethodNode> bySignature = new HashMap<>();

  Code(ClassSummary summary, byte[] bytes, Role role) {
    this.summary = summary;
    this.role = role;
    new ClassReader(bytes).accept(node, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    for (MethodNode method : node.methods) {
      bySignature.put(method.name.concat(method.desc), method);
    }
  }

  public ClassSummary summary() {
    return summary;
  }

  public Role role() {
    return role;
  }

  public List<MethodNode> methods() {
    return node.methods;
  }

  Annotations annotations() {
    return new Annotations(node);
  }

  /** The method that this class itself declares, by its name followed by its descriptor. */
  public @Nullable MethodNode method(String signature) {
    return bySignature.get(signature);
  }

  /** The name that users know it by. */
  @Override
  public String toString() {
    String name = summary.name().replace('/', '.');
    return name.endsWith("$") ? name.substring(0, name.length() - 1) : name;
  }
}
