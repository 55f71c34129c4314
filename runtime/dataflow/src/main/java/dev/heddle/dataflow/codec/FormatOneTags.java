package dev.heddle.dataflow.codec;

import dev.heddle.types.language.Unchecked;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The tags of {@link FormatOne} from 9 up. In it, immutable values took no reference number. */
final class FormatOneTags {
  static final byte JDK_STREAM = 9;

  private static final byte ZONED_DATE_TIME = 26;
  private static final byte BIT_SET = 35;
  private static final byte STRING_BUILDER = 36;
  private static final byte ARRAY_LIST = 40;
  private static final byte LINKED_LIST = 41;
  private static final byte ARRAY_DEQUE = 42;
  private static final byte HASH_SET = 43;
  private static final byte LINKED_HASH_SET = 44;
  private static final byte TREE_SET = 45;
  private static final byte PRIORITY_QUEUE = 46;
  private static final byte SHORT_IMMUTABLE_LIST = 47;
  private static final byte IMMUTABLE_LIST = 48;
  private static final byte HASH_MAP = 49;
  private static final byte LINKED_HASH_MAP = 50;
  private static final byte TREE_MAP = 51;

  private static final Set<Class<?>> FORMER_TYPES =
      Set.of(
          ZonedDateTime.class,
          BitSet.class,
          StringBuilder.class,
          LinkedList.class,
          ArrayDeque.class,
          TreeSet.class,
          PriorityQueue.class,
          List.of(0).getClass(),
          List.of().getClass(),
          TreeMap.class);

  private FormatOneTags() {}

  static boolean hasTag(Class<?> type) {
    ValueType row = ValueType.ofClass(type);
    return FORMER_TYPES.contains(type) || (row != null && row.tag <= TREE_MAP);
  }

  static @Nullable Object read(byte tag, Decoder in) {
    if (tag >= ARRAY_LIST) {
      return readCollection(tag, in);
    }
    return switch (tag) {
      case ZONED_DATE_TIME ->
          ((OffsetDateTime) ValueLayout.readUnnumbered(ValueType.OFFSET_DATE_TIME, in))
              .atZoneSameInstant(ZoneId.of(in.readString()));
      case BIT_SET -> in.remembered(BitSet.valueOf(in.readArray()));
      case STRING_BUILDER -> in.remembered(new StringBuilder(in.readString()));
      default -> {
        Object value = ValueLayout.readUnnumbered(Objects.requireNonNull(ValueType.ofTag(tag)), in);
        yield tag < ZONED_DATE_TIME ? value : in.remembered(value);
      }
    };
  }

  private static @Nullable Object readCollection(byte tag, Decoder in) {
    int number = in.remember(null);
    int size = in.readLength();
    int buckets = Math.max(16, (int) (size / 0.75f) + 1);
    Object made =
        switch (tag) {
          case ARRAY_LIST -> new ArrayList<>(size);
          case LINKED_LIST -> new LinkedList<>();
          case ARRAY_DEQUE -> new ArrayDeque<>(size);
          case HASH_SET -> new HashSet<>((int) (size / 0.75f));
          case LINKED_HASH_SET -> new LinkedHashSet<>(buckets);
          case TREE_SET -> new TreeSet<>(readComparator(in));
          case PRIORITY_QUEUE -> new PriorityQueue<>(readComparator(in));
          case SHORT_IMMUTABLE_LIST -> List.of(readAll(size, in));
          case IMMUTABLE_LIST -> Arrays.stream(readAll(size, in)).toList();
          case HASH_MAP -> new HashMap<>(buckets);
          case LINKED_HASH_MAP -> new LinkedHashMap<>(buckets);
          case TREE_MAP -> new TreeMap<>(readComparator(in));
          default -> throw new IllegalStateException("The checkpoint has the unknown tag " + tag);
        };
    in.replace(number, made);
    boolean filled = tag == SHORT_IMMUTABLE_LIST || tag == IMMUTABLE_LIST;
    for (int index = 0; index < size && !filled; index++) {
      if (made instanceof Map) {
        Unchecked.<Map<Object, Object>>cast(made).put(in.read(), in.read());
      } else {
        Unchecked.<Collection<Object>>cast(made).add(in.read());
      }
    }
    return made;
  }

  private static Comparator<Object> readComparator(Decoder in) {
    return Unchecked.cast(in.read());
  }

  static @Nullable Object[] readAll(int count, Decoder in) {
    @Nullable Object[] values = new Object[count];
    for (int index = 0; index < count; index++) {
      values[index] = in.read();
    }
    return values;
  }
}
