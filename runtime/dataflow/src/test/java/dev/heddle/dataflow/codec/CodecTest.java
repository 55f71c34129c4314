package dev.heddle.dataflow.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Date;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import org.apache.spark.api.java.function.Function0;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scala.Tuple2;
import scala.Tuple3;

class CodecTest {
  private final Codec writer = new Codec(getClass().getClassLoader());
  private final Codec reader = new Codec(getClass().getClassLoader());

  enum Suit {
    HEARTS,
    SPADES {}
  }

  record Point(int x, double y, String label, List<Object> rest) implements Serializable {}

  static class Base {
    int setByConstructor = 7;
  }

  static final class Plain extends Base implements Serializable {
    transient int scratch = 5;
    boolean flag = true;
    byte tiny = -3;
    short small = -300;
    char letter = '\uffee';
    int whole = Integer.MIN_VALUE;
    long large = Long.MIN_VALUE;
    float single = 1.5f;
    double real = -0.0;
    Object first;
    Object second;
  }

  static final class Singleton implements Serializable {
    static final Singleton INSTANCE = new Singleton();

    private Object readResolve() {
      return INSTANCE;
    }
  }

  static final class Custom implements Serializable {
    transient int doubled;
    Object held;

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.defaultWriteObject();
      out.writeInt(21);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      doubled = 2 * in.readInt();
    }
  }

  private <T> T copy(T value) {
    return reader.decode(writer.encode(value));
  }

  @Test
  void randomValuesArriveEqualAndOfTheSameClass() {
    Random random = new Random(1);
    for (int round = 0; round < 5000; round++) {
      Object value = randomValue(random, 3);
      Object copy = copy(value);
      assertThat(copy).isEqualTo(value);
      assertThat(value == null || copy.getClass() == value.getClass()).as("%s", value).isTrue();
    }
  }

  private static Object randomValue(Random random, int depth) {
    long bits = random.nextLong() >> random.nextInt(64);
    Instant instant = Instant.ofEpochSecond(random.nextInt() * 50L, random.nextInt(1_000_000_000));
    ZonedDateTime time = instant.atZone(ZoneId.of("Europe/Paris"));
    List<Object> choices =
        new ArrayList<>(
            Arrays.asList(
                null,
                bits,
                (int) bits,
                (short) bits,
                (byte) bits,
                (char) bits,
                bits > 0,
                Double.longBitsToDouble(bits),
                (float) bits,
                randomText(random),
                BigInteger.valueOf(bits).pow(3),
                BigDecimal.valueOf(bits, random.nextInt(9) - 4).pow(1 + random.nextInt(2)),
                new UUID(bits, ~bits),
                instant,
                time,
                time.toLocalDate(),
                time.toLocalTime(),
                time.toLocalDateTime(),
                time.toOffsetDateTime(),
                YearMonth.from(time),
                Duration.ofNanos(bits),
                Date.from(instant),
                java.sql.Timestamp.from(instant),
                new java.sql.Date(bits),
                BitSet.valueOf(new long[] {bits}),
                Suit.values()[random.nextInt(2)],
                int.class,
                String[].class,
                Locale.FRANCE));
    if (depth > 0 && random.nextBoolean()) {
      List<Object> items = new ArrayList<>();
      Map<String, Object> map = new HashMap<>();
      for (int count = random.nextInt(5); count > 0; count--) {
        items.add(randomValue(random, depth - 1));
        map.put(randomText(random), items.get(items.size() - 1));
      }
      choices =
          List.of(
              items,
              map,
              new LinkedList<>(items),
              new LinkedHashSet<>(map.keySet()),
              new HashSet<>(map.keySet()),
              new TreeSet<>(map.keySet()).descendingSet(),
              new TreeMap<>(map),
              new LinkedHashMap<>(map),
              items.stream().toList(),
              List.of(items),
              Set.of(bits),
              Arrays.asList(items.toArray()),
              new Tuple2<>(items, bits),
              new Tuple3<>(1, map, null),
              new Point(1, 2, null, items));
    }
    return choices.get(random.nextInt(choices.size()));
  }

  private static String randomText(Random random) {
    int bound = List.of(128, 256, 65_536).get(random.nextInt(3));
    char[] characters = new char[random.nextInt(10) == 0 ? 300 : random.nextInt(6)];
    for (int index = 0; index < characters.length; index++) {
      characters[index] = (char) random.nextInt(bound);
    }
    return new String(characters);
  }

  @Test
  void arraysArriveEqual() {
    Object[] arrays = {
      new byte[] {1, -1},
      new boolean[] {true, false},
      new char[] {'\u4e2d'},
      new short[] {-2},
      new int[] {3, -4},
      new long[] {Long.MIN_VALUE},
      new float[] {0.5f},
      new double[][] {{1.5}, {}},
      new String[] {"a", null}
    };
    assertThat(Arrays.deepEquals(copy(arrays), arrays)).isTrue();
  }

  @Test
  void plainClassesRunOnlyTheConstructorsThatTheJdkWould() {
    Plain plain = new Plain();
    plain.setByConstructor = 8;
    Plain copy = copy(plain);
    assertThat(copy)
        .usingRecursiveComparison()
        .ignoringFields("scratch", "setByConstructor")
        .isEqualTo(plain);
    assertThat(copy.scratch).isZero();
    assertThat(copy.setByConstructor).isEqualTo(7);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void cyclesSharedReferencesAndSingletonsSurvive(boolean withJdkStream) {
    Plain plain = new Plain();
    List<Object> many = new ArrayList<>();
    for (int count = 0; count < 40; count++) {
      int[] shared = {count};
      Collections.addAll(many, shared, shared);
    }
    Collections.addAll(
        many,
        Singleton.INSTANCE,
        Singleton.INSTANCE,
        withJdkStream ? new java.math.MathContext(3) : new Custom());
    plain.first = plain;
    plain.second = many;
    Plain copy = copy(plain);
    List<?> copied = (List<?>) copy.second;
    assertThat(copy.first).isSameAs(copy);
    for (int index = 0; index < 82; index += 2) {
      assertThat(copied.get(index)).isSameAs(copied.get(index + 1)).isEqualTo(many.get(index));
    }
    assertThat(copied.get(80)).isSameAs(Singleton.INSTANCE);
  }

  @ParameterizedTest
  @ValueSource(ints = {1 << 10, 1 << 30})
  void aValueIsPagedWhetherOrNotItFitsTheBuffer(int bufferLimit) {
    Object[] value = {new Random(6).longs(800_000).toArray(), new Point(1, 2, "p", List.of())};
    List<byte[]> pages = Pages.encode(value, writer, bufferLimit, 7_000_000);
    assertThat(pages).hasSizeGreaterThan(6).allMatch(page -> page.length <= 1 << 20);
    assertThat(Arrays.deepEquals((Object[]) Pages.decode(pages, reader), value)).isTrue();
    assertThat(Pages.encode(value, writer, bufferLimit, 5_000_000)).isEmpty();
  }

  @Test
  void aLargeRecordHoldsARepeatedStringOnce() {
    List<Object> labels = new ArrayList<>();
    int[] shared = {};
    String label = "x".repeat(200);
    for (int count = 0; count < 5000; count++) {
      Collections.addAll(labels, label, "row " + count, count < 400 ? 0 : shared);
    }
    assertThat(writer.encode(labels)).hasSizeLessThan(120_000);
    assertThat(Arrays.deepEquals(copy(labels).toArray(), labels.toArray())).isTrue();
  }

  @Test
  void customStreamMethodsRun() {
    assertThat(copy(new Tuple2<>("key", new Custom()))._2().doubled).isEqualTo(42);
  }

  @Test
  void orderedCollectionsKeepTheirOrder() {
    PriorityQueue<Integer> queue = new PriorityQueue<>(Collections.reverseOrder());
    queue.addAll(List.of(1, 3, 2));
    assertThat(copy(queue).poll()).isEqualTo(3);
    Map<String, Integer> byAccess = new LinkedHashMap<>(4, 0.75f, true);
    byAccess.put("a", 1);
    byAccess.put("b", 2);
    Map<String, Integer> copy = copy(byAccess);
    copy.get("a");
    assertThat(copy.keySet()).containsExactly("b", "a");
  }

  @Test
  void lambdasGetTheirOwnCopyOfWhatTheyCapture() throws Exception {
    int[] counter = {1};
    Function0<Integer> next = () -> counter[0]++;
    assertThat(List.of(copy(next).call(), copy(next).call(), counter[0])).containsOnly(1);
  }

  @Test
  void anOffenderIsNamedWithThePathToIt() {
    Plain holder = new Plain();
    holder.second = new Thread();
    Function0<Object> closure = () -> holder.first;
    assertThatThrownBy(() -> writer.encode(closure))
        .isInstanceOf(NotSerializableException.class)
        .hasMessageStartingWith("java.lang.Thread")
        .hasMessageContaining("field second of " + Plain.class.getName())
        .hasMessageContaining("captured by a lambda in " + CodecTest.class.getName());
  }
}
