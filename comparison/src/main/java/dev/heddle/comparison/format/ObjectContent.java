package dev.heddle.comparison.format;

import dev.heddle.comparison.row.RowBuilder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Date;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import scala.Product;

/** Shows an object by its fields and elements. A program's equals and toString are never called. */
final class ObjectContent {
  /** Classes whose toString tells any two values apart. */
  private static final Set<Class<?>> PRINTABLE =
      Set.of(
          Byte.class,
          Short.class,
          Character.class,
          BigInteger.class,
          BigDecimal.class,
          StringBuilder.class,
          StringBuffer.class,
          UUID.class,
          URI.class,
          Class.class);

  /**
   * Transient fields count, since readObject may fill them. The fields inside a library's
   * collection do not, since its elements are shown instead.
   */
  private static final ClassValue<List<Field>> FIELDS =
      new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
          List<Field> fields = new ArrayList<>();
          for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            if (!isCollection(type)
                || !owner
                    .getName()
                    .matches(
                        "(java|scala\\.collection|org\\.apache\\.spark|dev\\.heddle\\.(api|dataflow|types))\\..*")) {
              Arrays.stream(owner.getDeclaredFields())
                  .filter(field -> !Modifier.isStatic(field.getModifiers()))
                  .sorted(Comparator.comparing(Field::getName))
                  .forEach(fields::add);
            }
          }
          return fields;
        }
      };

  /** The objects that are being written, each with its depth. */
  private final Map<Object, Integer> enclosing = new IdentityHashMap<>();

  void write(RowBuilder row, @Nullable Object value) {
    if (value == null || value instanceof Integer || value instanceof Boolean) {
      row.plain(String.valueOf(value));
    } else if (value instanceof Long) {
      row.plain(value + "L");
    } else if (value instanceof Double number) {
      row.number(number.doubleValue());
    } else if (value instanceof Float number) {
      row.number(number.floatValue());
    } else if (value instanceof String text) {
      row.quoted(text);
    } else if (value instanceof byte[] bytes) {
      row.plain("bytes ").bytes(bytes);
    } else if (value instanceof Enum<?> constant) {
      row.plain(constant.getDeclaringClass().getName() + "." + constant.name());
    } else if (value instanceof Date date && isOfTheJdk(value)) {
      int nanoseconds = value instanceof Timestamp time ? time.getNanos() : 0;
      row.plain(value.getClass().getName() + "(" + date.getTime() + " ms, " + nanoseconds + " ns)");
    } else if (PRINTABLE.contains(value.getClass())
        || value.getClass().getPackageName().equals("java.time")) {
      row.plain(value.getClass().getSimpleName() + " ").quoted(value.toString());
    } else if (enclosing.containsKey(value)) {
      row.plain("(the enclosing object " + enclosing.get(value) + ")");
    } else {
      enclosing.put(value, enclosing.size());
      writeParts(row, value);
      enclosing.remove(value);
    }
  }

  private void writeParts(RowBuilder row, Object value) {
    Class<?> type = value.getClass();
    if (type.isArray()) {
      row.plain("array ")
          .ordered(indices(Array.getLength(value)), (to, at) -> write(to, Array.get(value, at)));
    } else if (value instanceof Product tuple && type.getName().startsWith("scala.Tuple")) {
      // A tuple of primitives may be of a specialised class.
      row.plain("tuple ")
          .ordered(indices(tuple.productArity()), (to, at) -> write(to, tuple.productElement(at)));
    } else {
      writeElements(row, value);
      if (!isCollection(type) || !FIELDS.get(type).isEmpty()) {
        writeFields(row.plain(type.getName()), value);
      }
    }
  }

  private void writeElements(RowBuilder row, Object value) {
    if (value instanceof Map<?, ?> map) {
      row.unordered(
          map.entrySet(),
          (to, entry) -> {
            write(to, entry.getKey());
            write(to.plain(": "), entry.getValue());
          });
    } else if (value instanceof Set<?> set) {
      row.unordered(set, this::write);
    } else if (value instanceof Collection<?> collection) {
      row.ordered(collection, this::write);
    } else if (value instanceof scala.collection.Iterable<?> collection) {
      List<@Nullable Object> elements = new ArrayList<>();
      for (scala.collection.Iterator<?> rest = collection.iterator(); rest.hasNext(); ) {
        elements.add(rest.next());
      }
      if (value instanceof scala.collection.Map || value instanceof scala.collection.Set) {
        row.unordered(elements, this::write);
      } else {
        row.ordered(elements, this::write);
      }
    }
  }

  private void writeFields(RowBuilder row, Object value) {
    List<Field> fields = FIELDS.get(value.getClass());
    if (!fields.stream().allMatch(Field::trySetAccessible)) {
      row.plain(" serialized as ").bytes(serialized(value));
      return;
    }
    row.ordered(
        fields,
        (to, field) -> {
          try {
            write(to.plain(field.getName() + "="), field.get(value));
          } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
          }
        });
  }

  private static byte[] serialized(Object value) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private static boolean isCollection(Class<?> type) {
    return Map.class.isAssignableFrom(type)
        || Collection.class.isAssignableFrom(type)
        || scala.collection.Iterable.class.isAssignableFrom(type);
  }

  private static boolean isOfTheJdk(Object value) {
    return value.getClass().getName().startsWith("java.");
  }

  static Iterable<Integer> indices(int count) {
    return IntStream.range(0, count)::iterator;
  }
}
