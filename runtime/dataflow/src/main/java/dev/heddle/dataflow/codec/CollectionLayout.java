package dev.heddle.dataflow.codec;

import dev.heddle.types.language.Unchecked;
import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Direct encodings of the JDK's common collections: the size, any comparator, the elements. */
final class CollectionLayout implements Layout {
  enum Kind {
    ARRAY_LIST(ArrayList.class),
    LINKED_LIST(LinkedList.class),
    ARRAY_DEQUE(ArrayDeque.class),
    HASH_SET(HashSet.class),
    LINKED_HASH_SET(LinkedHashSet.class),
    TREE_SET(TreeSet.class),
    PRIORITY_QUEUE(PriorityQueue.class),
    SHORT_IMMUTABLE_LIST(List.of(0).getClass()),
    IMMUTABLE_LIST(List.of().getClass()),
    HASH_MAP(HashMap.class),
    LINKED_HASH_MAP(LinkedHashMap.class),
    TREE_MAP(TreeMap.class);

    final Class<?> type;

    Kind(Class<?> type) {
      this.type = type;
    }
  }

  /** Stands for a collection until it can be made, so that a cycle through it fails loudly. */
  private static final Object UNFINISHED = new Object();

  private static final @Nullable Field ACCESS_ORDER = accessOrderField();

  private final Kind kind;

  CollectionLayout(Kind kind) {
    this.kind = kind;
  }

  private static @Nullable Field accessOrderField() {
    for (Field field : LinkedHashMap.class.getDeclaredFields()) {
      if (field.getName().equals("accessOrder") && field.trySetAccessible()) {
        return field;
      }
    }
    return null;
  }

  @Override
  public void write(Object value, Encoder out) throws IllegalAccessException {
    if (value instanceof Map<?, ?> map) {
      out.writeUnsigned(map.size());
      if (map instanceof TreeMap<?, ?> sorted) {
        out.write(sorted.comparator());
      } else if (kind == Kind.LINKED_HASH_MAP
          && (ACCESS_ORDER == null || ACCESS_ORDER.getBoolean(map))) {
        out.requireJdkStream();
      }
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        out.write(entry.getKey());
        out.write(entry.getValue());
      }
      return;
    }
    Collection<?> elements = (Collection<?>) value;
    out.writeUnsigned(elements.size());
    if (elements instanceof TreeSet<?> sorted) {
      out.write(sorted.comparator());
    } else if (elements instanceof PriorityQueue<?> queue) {
      out.write(queue.comparator());
    }
    for (Object element : elements) {
      out.write(element);
    }
  }

  @Override
  public @Nullable Object read(Decoder in) {
    int number = in.remember(UNFINISHED);
    int size = in.readLength();
    int buckets = Math.max(16, (int) (size / 0.75f) + 1);
    return switch (kind) {
      case ARRAY_LIST -> fill(new ArrayList<>(size), number, size, in);
      case LINKED_LIST -> fill(new LinkedList<>(), number, size, in);
      case ARRAY_DEQUE -> fill(new ArrayDeque<>(size), number, size, in);
      // The table sizes are those of JDK serialization, and with them the order of iteration.
      case HASH_SET -> fill(new HashSet<>((int) (size / 0.75f)), number, size, in);
      case LINKED_HASH_SET -> fill(new LinkedHashSet<>(buckets), number, size, in);
      case TREE_SET -> fill(new TreeSet<>(readComparator(in)), number, size, in);
      case PRIORITY_QUEUE -> fill(new PriorityQueue<>(readComparator(in)), number, size, in);
      case SHORT_IMMUTABLE_LIST, IMMUTABLE_LIST -> in.replace(number, readImmutableList(size, in));
      case HASH_MAP -> fill(new HashMap<>(buckets), number, size, in);
      case LINKED_HASH_MAP -> fill(new LinkedHashMap<>(buckets), number, size, in);
      case TREE_MAP -> fill(new TreeMap<>(readComparator(in)), number, size, in);
    };
  }

  private static Comparator<Object> readComparator(Decoder in) {
    return Unchecked.cast(in.read());
  }

  private List<Object> readImmutableList(int size, Decoder in) {
    @Nullable Object[] elements = new Object[size];
    for (int index = 0; index < size; index++) {
      elements[index] = in.read();
    }
    // Stream.toList gives the longer kind, and allows nulls.
    return kind == Kind.IMMUTABLE_LIST ? Arrays.stream(elements).toList() : List.of(elements);
  }

  private static Object fill(Collection<Object> elements, int number, int size, Decoder in) {
    in.replace(number, elements);
    for (int index = 0; index < size; index++) {
      elements.add(in.read());
    }
    return elements;
  }

  private static Object fill(Map<Object, Object> map, int number, int size, Decoder in) {
    in.replace(number, map);
    for (int index = 0; index < size; index++) {
      map.put(in.read(), in.read());
    }
    return map;
  }
}
