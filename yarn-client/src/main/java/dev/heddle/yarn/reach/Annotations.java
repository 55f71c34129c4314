package dev.heddle.yarn.reach;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/** What the annotations of a class ask a framework, such as picocli or Guice, to call and make. */
final class Annotations {
  final List<MethodNode> methods = new ArrayList<>();

  /** The annotations' values, and the types of annotated members, which may be injected. */
  final List<String> classes = new ArrayList<>();

  Annotations(ClassNode type) {
    read(type.visibleAnnotations, "");
    for (FieldNode field : type.fields) {
      read(field.visibleAnnotations, field.desc);
    }
    for (MethodNode method : type.methods) {
      if (read(method.visibleAnnotations, method.desc)) {
        methods.add(method);
      }
    }
  }

  /** Returns whether any of the annotations is meant for a framework. */
  private boolean read(@Nullable List<AnnotationNode> annotations, String descriptor) {
    if (annotations == null
        || annotations.stream().allMatch(one -> one.desc.matches("Ljava/lang/.*|.*[Nn]ull\\w*;"))) {
      return false;
    }
    classes.addAll(Instructions.classesIn(descriptor));
    readValue(annotations);
    return true;
  }

  private void readValue(@Nullable Object value) {
    if (value instanceof Type literal) {
      classes.addAll(Instructions.classesIn(literal.getDescriptor()));
    } else if (value instanceof AnnotationNode annotation) {
      readValue(annotation.values);
    } else if (value instanceof List<?> values) {
      values.forEach(this::readValue);
    }
  }
}
