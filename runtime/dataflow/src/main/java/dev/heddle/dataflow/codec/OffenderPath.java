package dev.heddle.dataflow.codec;

import dev.heddle.dataflow.closure.FunctionCode;
import dev.heddle.dataflow.scala.CollectionForm;
import java.io.NotSerializableException;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the fields that lead from a value to the object that cannot be serialized. */
final class OffenderPath {
  private static final int MAXIMUM_OBJECTS = 100_000;

  private record Step(Object value, String route, @Nullable Step from) {}

  private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Queue<Step> pending = new ArrayDeque<>();

  private OffenderPath() {}

  /** Gives the failure again with the shortest path in its message, if there is one to be found. */
  static NotSerializableException explain(NotSerializableException failure, @Nullable Object root) {
    OffenderPath search = new OffenderPath();
    search.visit(root, "object", null);
    for (Step step = search.pending.poll(); step != null; step = search.pending.poll()) {
      if (step.value().getClass().getName().equals(failure.getMessage())) {
        StringBuilder message = new StringBuilder(failure.getMessage());
        message.append(
            "\nIt is not Serializable. Make it so, mark the field transient, or create it inside the task.");
        message.append("\nSerialization stack:");
        for (Step on = step; on != null; on = on.from()) {
          message.append("\n\t- ").append(on.route());
          if (!on.value().getClass().isHidden()) {
            message.append(" (").append(on.value().getClass().getName()).append(')');
          }
          String place = FunctionCode.of(on.value()).place();
          if (place != null) {
            message.append(", which is the function at ").append(place);
          }
        }
        return new NotSerializableException(message.toString());
      }
      try {
        search.expand(step);
      } catch (ReflectiveOperationException e) {
        failure.addSuppressed(e);
      }
    }
    return failure;
  }

  private void visit(@Nullable Object value, String route, @Nullable Step from) {
    if (value != null && seen.size() < MAXIMUM_OBJECTS && seen.add(value)) {
      pending.add(new Step(value, route, from));
    }
  }

  private void expand(Step step) throws ReflectiveOperationException {
    Object value = step.value();
    Class<?> type = value.getClass();
    if (CollectionForm.ofClass(type) != null) {
      CollectionForm.elements(value).forEachRemaining(element -> visit(element, "element", step));
      return;
    }
    if (value instanceof Object[] array) {
      visitAll(Arrays.asList(array), step);
    } else if (value instanceof Collection<?> elements && value instanceof Serializable) {
      visitAll(elements, step);
    } else if (value instanceof Map<?, ?> map && value instanceof Serializable) {
      visitAll(map.keySet(), step);
      visitAll(map.values(), step);
    }
    for (Class<?> owner = type;
        Serializable.class.isAssignableFrom(owner);
        owner = owner.getSuperclass()) {
      for (Field field : Reflection.declaredFields(owner)) {
        if (!Reflection.isTransient(field) && field.trySetAccessible()) {
          String route =
              type.isHidden()
                  ? "captured by a lambda in " + type.getNestHost().getName()
                  : "field " + field.getName() + " of " + owner.getName();
          visit(field.get(value), route, step);
        }
      }
    }
  }

  private void visitAll(Collection<?> elements, Step step) {
    for (Object element : elements) {
      visit(element, "element", step);
    }
  }
}
