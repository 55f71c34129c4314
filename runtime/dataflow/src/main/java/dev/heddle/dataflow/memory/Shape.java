package dev.heddle.dataflow.memory;

import dev.heddle.dataflow.codec.Slot;
import dev.heddle.dataflow.codec.ValueType;
import dev.heddle.dataflow.scala.CollectionForm;
import dev.heddle.dataflow.scala.ScalaType;
import dev.heddle.dataflow.scala.Singletons;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.TaskContext;
import org.apache.spark.broadcast.Broadcast;

/**
 * How the instances of a class lie on the heap, and how to find what they keep alive.
 *
 * @param bytes of an instance, or of one element of an array
 * @param references the fields that point to other objects
 */
@SuppressWarnings("ArrayRecordComponent")
record Shape(Kind kind, long bytes, Slot[] references) {
  enum Kind {
    /** The object is alive whether or not the value refers to it, so it counts for nothing. */
    AMBIENT,
    /** Its {@link ValueType} knows its whole size. */
    FIXED,
    PRIMITIVES,
    REFERENCES,
    /** A JDK collection of linked nodes, which is quicker to iterate than to follow. */
    LINKED,
    /** One of Scala's collections whose fields do not show its size at a glance. */
    COUNTED,
    FIELDS
  }

  /** The JVM compresses references in heaps under 32 GiB. */
  static final int REFERENCE = Runtime.getRuntime().maxMemory() < 31L << 30 ? 4 : 8;

  private static final int HEADER = 12;
  private static final Slot[] NONE = {};
  private static final List<Class<?>> AMBIENT_TYPES =
      List.of(
          Unmeasured.class,
          Enum.class,
          Class.class,
          ClassLoader.class,
          Module.class,
          Thread.class,
          java.lang.ref.Reference.class,
          TaskContext.class,
          Broadcast.class);

  /** Only these exact classes, since a subclass may compute or consume as it is iterated. */
  private static final Set<Class<?>> LINKED_TYPES =
      Set.of(
          HashMap.class,
          LinkedHashMap.class,
          TreeMap.class,
          ConcurrentHashMap.class,
          LinkedList.class);

  private static final ClassValue<Shape> SHAPES =
      new ClassValue<>() {
        @Override
        protected Shape computeValue(Class<?> type) {
          return find(type);
        }
      };

  static Shape of(Class<?> type) {
    return SHAPES.get(type);
  }

  private static Shape find(Class<?> type) {
    for (Class<?> ambient : AMBIENT_TYPES) {
      if (ambient.isAssignableFrom(type)) {
        return new Shape(Kind.AMBIENT, 0, NONE);
      }
    }
    if (Singletons.includes(type) || ScalaType.isEnumerated(type)) {
      return new Shape(Kind.AMBIENT, 0, NONE);
    }
    ValueType row = ValueType.ofClass(type);
    if (row != null && row.heapBytes() > 0) {
      return new Shape(Kind.FIXED, row.heapBytes(), NONE);
    }
    Class<?> element = type.getComponentType();
    if (element != null) {
      return new Shape(
          element.isPrimitive() ? Kind.PRIMITIVES : Kind.REFERENCES, widthOf(element), NONE);
    }
    boolean linked = LINKED_TYPES.contains(type);
    long bytes = HEADER;
    List<Slot> references = new ArrayList<>();
    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
      for (Field field : owner.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers())) {
          bytes += widthOf(field.getType());
          // Of a linked collection, only the table of buckets is wanted.
          if (linked ? field.getName().equals("table") : isFollowed(field)) {
            references.add(new Slot(field));
          }
        }
      }
    }
    Kind kind = CollectionForm.ofClass(type) == null ? Kind.FIELDS : Kind.COUNTED;
    return new Shape(linked ? Kind.LINKED : kind, (bytes + 7) & -8, references.toArray(NONE));
  }

  /** Skips primitives, and the unreadable fields of the JDK's closed records and lambdas. */
  private static boolean isFollowed(Field field) {
    Class<?> owner = field.getDeclaringClass();
    return !field.getType().isPrimitive()
        && (field.trySetAccessible() || !(owner.isRecord() || owner.isHidden()));
  }

  private static int widthOf(Class<?> type) {
    if (!type.isPrimitive()) {
      return REFERENCE;
    }
    if (type == long.class || type == double.class) {
      return 8;
    }
    if (type == byte.class || type == boolean.class) {
      return 1;
    }
    return type == char.class || type == short.class ? 2 : 4;
  }
}
