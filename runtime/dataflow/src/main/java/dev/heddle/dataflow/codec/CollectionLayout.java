package dev.heddle.dataflow.codec;

import dev.heddle.dataflow.aggregate.Group;
import java.util.ArrayList;
import java.util.Collection;
import java.util.ConcurrentModificationException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import scala.Tuple2;

/**
 * The encodings of the {@link ValueType}s that hold other records. A hash table arrives with the
 * capacity that the configured serializer would give it, and so with the same order of iteration.
 *
 * @param asKryo whether a table is made empty and then grows, whatever its settings were
 */
record CollectionLayout(ValueType type, boolean asKryo) implements Layout {
  private static final float USUAL_LOAD = 0.75f;
  private static final int FEWEST_BUCKETS = 16;

  /** A class of its own, so that programs without tables do not look these up. */
  private static final class Tables {
    static final Slot MAP = Slot.of(HashSet.class, "map");
    static final Slot LOAD_FACTOR = Slot.of(HashMap.class, "loadFactor");
    static final Slot ACCESS_ORDER = Slot.of(LinkedHashMap.class, "accessOrder");
  }

  /** False for an unusual hash table, which is left to its own {@code writeObject}. */
  boolean takes(Object value) {
    if (asKryo
        || type == ValueType.ARRAY_LIST
        || type == ValueType.GROUP
        || type == ValueType.PAIR) {
      return true;
    }
    Object table = value instanceof Map ? value : Objects.requireNonNull(Tables.MAP.get(value));
    if (!Objects.equals(Tables.LOAD_FACTOR.get(table), USUAL_LOAD)
        || (type == ValueType.LINKED_HASH_MAP
            && Objects.equals(Tables.ACCESS_ORDER.get(table), true))) {
      return false;
    }
    // The JDKs differ in whether a map that is exactly full comes back with twice the buckets.
    int size = value instanceof Map<?, ?> map ? map.size() : 0;
    return size < 12 || size % 3 != 0 || Integer.bitCount(size / 3) != 1;
  }

  @Override
  public void write(Object value, Encoder out) {
    if (value instanceof Map<?, ?> map) {
      int left = writeSize(map.size(), out);
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        out.write(entry.getKey());
        out.write(entry.getValue());
        left--;
      }
      requireUnchanged(left);
    } else if (value instanceof Collection<?> elements) {
      int left = writeSize(elements.size(), out);
      for (Object element : elements) {
        if (elements instanceof ArrayList<?> list) {
          out.identities.lookAhead(list, Math.max(0, list.size() - left));
        }
        out.write(element);
        left--;
      }
      requireUnchanged(left);
    } else {
      out.write(((Tuple2<?, ?>) value)._1());
      out.write(((Tuple2<?, ?>) value)._2());
    }
  }

  private int writeSize(int size, Encoder out) {
    out.writeUnsigned((long) size << 1 | (asKryo ? 1 : 0));
    return size;
  }

  private static void requireUnchanged(int unwritten) {
    if (unwritten != 0) {
      throw new ConcurrentModificationException("A collection changed while it was serialized");
    }
  }

  @Override
  public Object read(Decoder in) {
    if (type == ValueType.PAIR) {
      return in.readPair();
    }
    long header = in.readUnsigned();
    int size = (int) (header >>> 1);
    boolean grows = (header & 1) != 0;
    return switch (type) {
      case HASH_SET -> fill(new HashSet<>(setBuckets(size, grows)), size, in);
      case LINKED_HASH_SET -> fill(new LinkedHashSet<>(setBuckets(size, grows)), size, in);
      case HASH_MAP -> fill(size == 0 ? new HashMap<>() : new HashMap<>(buckets(size)), size, in);
      case LINKED_HASH_MAP ->
          fill(size == 0 ? new LinkedHashMap<>() : new LinkedHashMap<>(buckets(size)), size, in);
      case GROUP -> {
        Group<Object> group = in.remembered(new Group<>());
        for (int index = 0; index < size; index++) {
          group.append(in.read());
        }
        yield group;
      }
      default -> fill(new ArrayList<>(size), size, in);
    };
  }

  /** The capacity that a table grows to. The JDK gives the same to a map not exactly full. */
  private static int buckets(int size) {
    return Math.max(FEWEST_BUCKETS, (int) Math.ceil(size / (double) USUAL_LOAD));
  }

  private static int setBuckets(int size, boolean grows) {
    return grows ? buckets(size) : (int) (size * (1 / USUAL_LOAD));
  }

  private static Object fill(Collection<Object> elements, int size, Decoder in) {
    in.remember(elements);
    for (int index = 0; index < size; index++) {
      elements.add(in.read());
    }
    return elements;
  }

  private static Object fill(Map<Object, Object> map, int size, Decoder in) {
    in.remember(map);
    for (int index = 0; index < size; index++) {
      map.put(in.read(), in.read());
    }
    return map;
  }
}
