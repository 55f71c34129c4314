package dev.heddle.dataflow.codec;

import dev.heddle.types.language.Unchecked;
import java.io.Externalizable;
import java.io.InvalidClassException;
import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * Describes what the bytes of a class's instances depend on. They hold fields by position and enum
 * constants by number, so a class that was edited would misread them.
 */
final class ClassOutline {
  private ClassOutline() {}

  /** Leaves out the JDK's classes, which keep their serial forms. */
  static String of(KnownClass known) {
    Class<?> type = known.type();
    StringBuilder outline = new StringBuilder();
    if (isOutsideJdk(type) && Enum.class.isAssignableFrom(type)) {
      for (Object constant : (type.isEnum() ? type : type.getSuperclass()).getEnumConstants()) {
        outline.append(((Enum<?>) constant).name()).append(';');
      }
      return outline.toString();
    }
    if (known.layout() instanceof KryoLayout) {
      outline.append("by Kryo;");
    } else if (isOutsideJdk(type) && !type.isRecord() && Reflection.hasStreamMethods(type)) {
      outline.append(Externalizable.class.isAssignableFrom(type) ? "external;" : "by its methods;");
    }
    for (Class<?> owner = type;
        owner != null && isOutsideJdk(owner);
        owner = owner.getSuperclass()) {
      outline.append(owner == type ? "" : "inherited:");
      for (Field field : fieldsOf(owner)) {
        outline
            .append(field.getType().getTypeName())
            .append(' ')
            .append(field.getName())
            .append(';');
      }
    }
    return outline.toString();
  }

  private static boolean isOutsideJdk(Class<?> type) {
    return !type.getModule().isNamed();
  }

  private static List<Field> fieldsOf(Class<?> owner) {
    List<Field> fields = Reflection.declaredFields(owner);
    fields.removeIf(Reflection::isTransient);
    if (owner.isRecord()) {
      List<String> order =
          Arrays.stream(owner.getRecordComponents()).map(RecordComponent::getName).toList();
      fields.sort(Comparator.comparing(field -> order.indexOf(field.getName())));
    }
    return fields;
  }

  /** Throws, undeclared, unless the class can read what one with the stored outline wrote. */
  static void require(KnownClass known, String stored) {
    Class<?> type = known.type();
    String current = of(known);
    if (!(Enum.class.isAssignableFrom(type)
        ? current.startsWith(stored)
        : current.equals(stored))) {
      throw Unchecked.rethrow(
          new InvalidClassException(
              type.getName(),
              ("it has changed since the checkpoint was written, from {%s} to {%s}. Read the"
                      + " checkpoint with the earlier class and serializer, or compute the data again.")
                  .formatted(stored, current)));
    }
  }
}
