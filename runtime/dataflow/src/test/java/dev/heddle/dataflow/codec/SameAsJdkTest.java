package dev.heddle.dataflow.codec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.dataflow.aggregate.Group;
import java.io.Serializable;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.time.Duration;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Date;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.Vector;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.SerializationUtils;
import org.junit.jupiter.api.Test;
import scala.Tuple2;

/** The codec's copy of a value and the JDK's copy serialize to the same bytes. */
class SameAsJdkTest {
  private final Codec writer = new Codec(getClass().getClassLoader());
  private final Codec reader = new Codec(getClass().getClassLoader());

  /** Is ordered by a field that is not written, and may be in a cycle of sorted collections. */
  static final class Member implements Comparable<Member>, Serializable {
    final transient int rank;
    Object held;

    Member(int rank) {
      this.rank = rank;
    }

    @Override
    public int compareTo(Member other) {
      return Integer.compare(rank, other.rank);
    }
  }

  record Row(long number, Object held) implements Serializable {}

  record Replaced(Object held) implements Serializable {
    private Object writeReplace() {
      return new Row(-1, held);
    }
  }

  record Handler(Object held) implements InvocationHandler, Serializable {
    @Override
    public Object invoke(Object proxy, Method method, Object[] arguments) {
      return held;
    }
  }

  static final class Tally extends LinkedHashMap<Object, Object> {}

  /** Draws values that often hold earlier ones, or themselves. */
  private static final class Values {
    final Random random;
    final List<Object> earlier = new ArrayList<>();

    Values(long seed) {
      random = new Random(seed * 0x9e3779b97f4a7c15L);
    }

    Object any(int depth) {
      if (!earlier.isEmpty() && random.nextInt(6) == 0) {
        return earlier.get(random.nextInt(earlier.size()));
      }
      Object value = depth == 0 || random.nextInt(4) == 0 ? leaf() : container(depth - 1);
      earlier.add(value);
      return value;
    }

    Object leaf() {
      long bits = random.nextLong() >> random.nextInt(64);
      Instant instant = Instant.ofEpochSecond(random.nextInt() * 9L, random.nextInt(999_999_999));
      ZonedDateTime time = instant.atZone(ZoneId.of("Europe/Paris"));
      BitSet members = new BitSet(random.nextInt(999));
      members.set(random.nextInt(99));
      int length = random.nextInt(4);
      List<Object> all = new ArrayList<>();
      Collections.addAll(all, null, bits, (int) bits, (short) bits, (byte) bits, (char) bits);
      Collections.addAll(all, bits > 0, bits / 7.0, (float) bits, key(), int.class, Row[].class);
      Collections.addAll(all, BigInteger.valueOf(bits).pow(3), new java.util.UUID(bits, ~bits));
      Collections.addAll(all, BigDecimal.valueOf(bits, length - 1).pow(1 + length % 2), instant);
      Collections.addAll(all, time, time.toLocalDate(), time.toLocalTime(), YearMonth.from(time));
      Collections.addAll(all, time.toLocalDateTime(), time.toOffsetDateTime(), Date.from(instant));
      Collections.addAll(all, Duration.ofNanos(bits), java.sql.Timestamp.from(instant), members);
      Collections.addAll(all, new java.sql.Date(bits), CodecTest.Suit.values()[length % 2]);
      Collections.addAll(all, new StringBuilder(9 * length).append(bits), Locale.FRANCE);
      Collections.addAll(all, Pattern.compile("a", length), new MathContext(length), List.of());
      Collections.addAll(all, new byte[] {(byte) bits}, new boolean[] {bits > 0}, new char[length]);
      Collections.addAll(all, new short[] {(short) bits}, new float[] {bits}, new long[] {bits});
      Collections.addAll(all, random.ints(length).toArray(), random.doubles(length).toArray());
      Collections.addAll(all, CodecTest.Singleton.INSTANCE, java.net.URI.create("a:" + bits));
      return all.get(random.nextInt(all.size()));
    }

    String key() {
      int bound = List.of(128, 256, 65_536).get(random.nextInt(3));
      char[] characters = new char[random.nextInt(10) == 0 ? 300 : random.nextInt(4)];
      for (int index = 0; index < characters.length; index++) {
        characters[index] = (char) random.nextInt(bound);
      }
      String key = new String(characters);
      earlier.add(key);
      return key;
    }

    Object container(int depth) {
      int buckets = 1 << random.nextInt(8);
      float load = random.nextInt(4) == 0 ? 0.3f : 0.75f;
      return switch (random.nextInt(21)) {
        case 0 -> elements(new ArrayList<>(), depth);
        case 1 -> elements(new LinkedList<>(), depth);
        case 2 -> keys(new ArrayDeque<>());
        case 3 -> keys(new HashSet<>(buckets, load));
        case 4 -> keys(new LinkedHashSet<>(buckets, load));
        case 5 -> keys(new TreeSet<>(Collections.reverseOrder()));
        case 6 -> keys(new PriorityQueue<>());
        case 7 -> entries(new HashMap<>(buckets, load), depth);
        case 8 -> entries(new LinkedHashMap<>(buckets, load, random.nextBoolean()), depth);
        case 9 -> entries(new TreeMap<>(), depth);
        case 10 -> entries(new Tally(), depth);
        case 11 -> new Tuple2<>(any(depth), any(depth));
        case 12 -> new Row(random.nextLong(), key());
        case 13 -> new Replaced(key());
        case 14 -> new Object[] {any(depth), any(depth)};
        case 15 -> random.nextBoolean() ? List.of(key(), key()) : Stream.of(key(), null).toList();
        case 16 -> Collections.unmodifiableCollection(elements(new Vector<>(), depth));
        case 17 ->
            Proxy.newProxyInstance(
                Row.class.getClassLoader(), new Class<?>[] {Runnable.class}, new Handler(key()));
        case 18 -> pairInCycle(depth);
        case 19 -> new Group<>().append(any(depth)).append(any(depth));
        default -> clique();
      };
    }

    Collection<Object> elements(Collection<Object> target, int depth) {
      earlier.add(target);
      for (int count = size(depth); count > 0; count--) {
        target.add(any(depth));
      }
      return target;
    }

    Object keys(Collection<Object> target) {
      for (int count = size(0); count > 0; count--) {
        target.add(key());
      }
      return target;
    }

    Object entries(Map<Object, Object> target, int depth) {
      earlier.add(target);
      for (int count = size(depth); count > 0; count--) {
        target.put(key(), any(depth));
      }
      return target;
    }

    int size(int depth) {
      return random.nextInt(depth == 0 ? 30 : 5);
    }

    Object pairInCycle(int depth) {
      List<Object> inner = new ArrayList<>();
      Object pair = new Tuple2<>(key(), inner);
      Collections.addAll(inner, any(depth), pair);
      return pair;
    }

    /** Four members, each with a sorted collection of the other three. */
    Object clique() {
      List<Member> members = IntStream.range(0, 4).mapToObj(Member::new).toList();
      for (Member member : members) {
        TreeMap<Member, Integer> others = new TreeMap<>();
        members.forEach(other -> others.put(other, other.rank));
        others.remove(member);
        member.held = random.nextBoolean() ? others : new TreeSet<>(others.keySet());
      }
      return members.get(0);
    }
  }

  private static byte[] serialize(Object value) {
    return SerializationUtils.serialize((Serializable) value);
  }

  @Test
  void randomValuesArriveAsTheJdkDeliversThem() {
    Set<ValueType> covered = EnumSet.noneOf(ValueType.class);
    for (int seed = 0; seed < 1500; seed++) {
      Values values = new Values(seed);
      Object value = values.any(3);
      values.earlier.stream().map(ValueType::of).filter(Objects::nonNull).forEach(covered::add);
      Object expected = SerializationUtils.deserialize(serialize(value));
      int firstRun = seed % 2 == 0 ? 1 << 20 : values.random.nextInt(300);
      Object copy = Pages.decode(Pages.encode(value, writer, firstRun, Long.MAX_VALUE), reader);
      assertThat(Arrays.mismatch(serialize(copy), serialize(expected)))
          .as("the first difference for seed %d", seed)
          .isEqualTo(-1);
    }
    assertThat(covered).containsExactly(ValueType.values());
  }
}
