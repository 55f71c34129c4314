package dev.heddle.dataflow.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.spark.api.java.function.Function0;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scala.Tuple2;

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
  void cyclesSharedReferencesAndSingletonsSurvive(boolean withClosedClass) {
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
        withClosedClass ? new java.math.MathContext(3) : new Custom());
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
  @ValueSource(ints = {0, 4 << 20})
  void aValueIsPagedWhereverItsFirstRunEnds(int firstRun) {
    Object[] value = {new Random(6).longs(800_000).toArray(), new Point(1, 2, "p", List.of())};
    List<byte[]> pages = Pages.encode(value, writer, firstRun, 7_000_000);
    assertThat(pages).hasSizeGreaterThan(6).allMatch(page -> page.length <= 1 << 20);
    assertThat(Arrays.deepEquals((Object[]) Pages.decode(pages, reader), value)).isTrue();
    assertThat(Pages.encode(value, writer, firstRun, 5_000_000)).isEmpty();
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
  void aLargeValueKeepsEveryReference() {
    List<Object> distinct = new ArrayList<>();
    for (int count = 0; count < 30_000; count++) {
      Collections.addAll(
          distinct, "row " + count, new String(new char[] {'=', '='}), 1000L + count);
      Collections.addAll(distinct, count / 3.0, new Tuple2<>("key", count), new Custom());
    }
    List<Object> twice = new ArrayList<>(distinct);
    twice.addAll(distinct);
    List<?> copy = (List<?>) Pages.decode(Pages.encode(twice, writer, 0, Long.MAX_VALUE), reader);
    Set<Object> instances = Collections.newSetFromMap(new IdentityHashMap<>());
    instances.addAll(copy.subList(0, distinct.size()));
    assertThat(instances.size()).isEqualTo(distinct.size());
    instances.addAll(copy);
    assertThat(instances.size()).isEqualTo(distinct.size());
  }

  /** Can be written only once. */
  static final class Draining implements Serializable {
    transient Deque<Object> queue = new ArrayDeque<>();

    private void writeObject(ObjectOutputStream out) throws IOException {
      while (!queue.isEmpty()) {
        out.writeObject(queue.remove());
      }
      out.writeObject(null);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      queue = new ArrayDeque<>();
      for (Object next = in.readObject(); next != null; next = in.readObject()) {
        queue.add(next);
      }
    }
  }

  @Test
  void anObjectIsWrittenOnceWhateverComesWithIt() {
    Draining draining = new Draining();
    Collections.addAll(draining.queue, "first", new byte[5 << 20], "last");
    Object pair = new Tuple2<>(draining, Pattern.compile("closed to reflection"));
    Tuple2<?, ?> copy = (Tuple2<?, ?>) Pages.decode(Pages.encode(pair, writer, 1 << 30), reader);
    assertThat(((Draining) copy._1()).queue).hasSize(3).startsWith("first").endsWith("last");
  }

  @Test
  void eitherHalfOfAPairIsReadAloneWithWhatItShares() {
    List<Object> value = new ArrayList<>(List.of("key"));
    Encoder out = writer.newEncoder(0);
    out.writePair("key", value);
    int second = out.size();
    value.add(new Tuple2<>("key", value));
    out.writeRecord(value.get(1));
    Decoder in = writer.newDecoder();
    in.point(out.array(), 0);
    assertThat(in.readValue()).isEqualTo(List.of("key"));
    in.seek(second);
    assertThat(in.readKey()).isEqualTo("key");
    in.seek(second);
    List<?> copy = (List<?>) in.readValue();
    assertThat(((Tuple2<?, ?>) copy.get(1))._2() == copy).isTrue();
  }

  @Test
  void everyPairOfScalarsIsReadWholeAndByHalves() {
    List<Object> scalars =
        Arrays.asList(null, "", "plain", "\u0416\ud800", 7L, Long.MIN_VALUE, 7, -70_000, -0.0);
    Decoder in = reader.newDecoder();
    for (Object key : scalars) {
      for (Object value : scalars) {
        Encoder out = writer.newEncoder(0);
        out.writePair(key, value);
        in.point(out.array(), 0);
        assertThat(in.readKey()).isEqualTo(key);
        in.seek(0);
        assertThat(in.readValue()).isEqualTo(value);
        in.seek(0);
        Tuple2<?, ?> copy = (Tuple2<?, ?>) in.readRecord();
        assertThat(Arrays.asList(copy._1(), copy._2())).containsExactly(key, value);
        assertThat(in.position()).isEqualTo(out.size());
      }
    }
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
