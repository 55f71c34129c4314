package dev.heddle.dataflow.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.clearspring.analytics.stream.cardinality.HyperLogLogPlus;
import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.math.MathContext;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.Vector;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericData;
import org.apache.avro.util.Utf8;
import org.apache.hadoop.io.Text;
import org.apache.spark.serializer.KryoRegistrator;
import org.junit.jupiter.api.Test;
import scala.Tuple2;

class KryoRulesTest {
  record Reading(String place, Object value) {}

  static final class Unmarked {
    transient String setByConstructor = "fresh";
    Object held;
  }

  static final class Celsius {
    int degrees;
  }

  /** Rounds to tens, so that the test can see it at work. */
  public static final class Registrator extends Serializer<Celsius> implements KryoRegistrator {
    @Override
    public void registerClasses(Kryo kryo) {
      kryo.register(Celsius.class, this);
    }

    @Override
    public void write(Kryo kryo, Output output, Celsius value) {
      output.writeInt(value.degrees / 10);
    }

    @Override
    public Celsius read(Kryo kryo, Input input, Class<Celsius> type) {
      Celsius value = new Celsius();
      value.degrees = input.readInt() * 10;
      return value;
    }
  }

  /** Puts every string in upper case. */
  public static final class Shouting extends Serializer<String> implements KryoRegistrator {
    @Override
    public void registerClasses(Kryo kryo) {
      kryo.register(String.class, this);
    }

    @Override
    public void write(Kryo kryo, Output output, String value) {
      output.writeString(value.toUpperCase(Locale.ROOT));
    }

    @Override
    public String read(Kryo kryo, Input input, Class<String> type) {
      return input.readString();
    }
  }

  /** Kryo calls none of these. */
  static final class Hooked implements Serializable {
    transient int constructed = 1;
    int kept;

    private void writeObject(ObjectOutputStream out) {
      throw new AssertionError("writeObject");
    }

    private Object writeReplace() {
      throw new AssertionError("writeReplace");
    }

    private Object readResolve() {
      throw new AssertionError("readResolve");
    }
  }

  static final class Validated {
    final int amount;

    Validated() {
      this(0);
    }

    Validated(int amount) {
      if (amount <= 0) {
        throw new IllegalArgumentException("no amount");
      }
      this.amount = amount;
    }
  }

  static final class Connected {
    transient Object connection;

    Connected() {
      throw new IllegalStateException("no connection");
    }

    Connected(Object connection) {
      this.connection = connection;
    }
  }

  static final class Only implements Serializable {
    static final Only INSTANCE = new Only();

    private Only() {
      if (INSTANCE != null) {
        throw new IllegalStateException("a second instance");
      }
    }

    private Object readResolve() {
      return INSTANCE;
    }
  }

  private Codec codec(List<String> registrators, boolean references, boolean required) {
    List<String> classes = List.of("org.apache.spark.util.collection.CompactBuffer");
    return new Codec(
        getClass().getClassLoader(), new KryoSettings(classes, registrators, references, required));
  }

  private <T> T copy(T value) {
    return codec(List.of(), true, false).decode(codec(List.of(), true, false).encode(value));
  }

  private <T> T copy(T value, String registrator) {
    Supplier<Codec> codecs = () -> codec(List.of(registrator), true, false);
    return codecs.get().decode(codecs.get().encode(value));
  }

  @Test
  void classesNeedNotBeSerializableAndMayHoldRecords() {
    Unmarked value = new Unmarked();
    value.held = new Reading("here", new Tuple2<>(List.of(1), LocalDate.EPOCH));
    Unmarked copy = copy(value, Registrator.class.getName());
    assertThat(copy.held).isEqualTo(value.held);
    assertThat(copy.setByConstructor).isEqualTo("fresh");
  }

  @Test
  void aLibrarysClassWithAReplacementArrives() {
    HyperLogLogPlus sketch = new HyperLogLogPlus(10, 0);
    sketch.offer("one");
    assertThat(copy(sketch, Registrator.class.getName()).cardinality()).isEqualTo(1);
  }

  @Test
  void aRegistratorsSerializerAppliesInsideAnyContainer() {
    Celsius warm = new Celsius();
    warm.degrees = 27;
    String registrator = Registrator.class.getName();
    assertThat(((Celsius) copy(new Reading("here", warm), registrator).value()).degrees)
        .isEqualTo(20);
    assertThat(copy(new java.util.Vector<>(List.of(warm)), registrator).get(0).degrees)
        .isEqualTo(20);
  }

  @Test
  void aCycleThroughACollectionHolds() {
    Unmarked parent = new Unmarked();
    parent.held = new ArrayList<>(List.of(parent));
    Unmarked copy = copy(parent, Registrator.class.getName());
    assertThat(((List<?>) copy.held).get(0)).isSameAs(copy);
  }

  @Test
  void aConstructorRunsAndNoStreamMethod() {
    Hooked value = new Hooked();
    value.constructed = 2;
    value.kept = 3;
    for (Hooked copy : List.of(copy(value), copy(new Vector<>(List.of(value))).get(0))) {
      assertThat(List.of(copy.constructed, copy.kept)).containsExactly(1, 3);
    }
  }

  @Test
  void aConstructorThatThrowsIsPassedOverUnlessAFieldDependsOnIt() {
    assertThat(copy(new Validated(3)).amount).isEqualTo(3);
    assertThat(copy(new Vector<>(List.of(new Validated(3), new Validated(4)))))
        .extracting(value -> value.amount)
        .containsExactly(3, 4);
    assertThat(copy(Only.INSTANCE)).isSameAs(Only.INSTANCE);
    assertThatThrownBy(() -> copy(new Connected("open"))).hasStackTraceContaining("no connection");
  }

  @Test
  void aViewOfACollectionKeepsWhatItShows() {
    Map<String, Integer> map = new HashMap<>(Map.of("a", 1, "b", 2));
    List<Object> views =
        List.of(
            map.keySet(),
            map.values(),
            map.entrySet(),
            Collections.unmodifiableSet(map.keySet()),
            com.google.common.collect.Sets.union(Set.of(1), Set.of(2)));
    assertThat(copy(views)).hasToString(views.toString());
  }

  @Test
  void tablesIterateAsKryosOwnCopiesDo() {
    Kryo kryo = new Kryo();
    Random random = new Random(3);
    for (int size = 0; size < 100; size++) {
      Map<Integer, Integer> map = new HashMap<>(1 << random.nextInt(9), 0.5f);
      random.ints(size).forEach(key -> map.put(key, key));
      for (Object table : List.of(map, new HashSet<>(map.keySet()))) {
        Output bytes = new Output(1 << 12);
        kryo.writeClassAndObject(bytes, table);
        assertThat(copy(table))
            .hasToString(kryo.readClassAndObject(new Input(bytes.toBytes())).toString());
      }
    }
  }

  @Test
  void whatKryoFailsOnOrDamagesStillArrives() {
    LongAdder adder = new LongAdder();
    adder.add(5);
    Set<Integer> descending = new ConcurrentSkipListSet<>(Comparator.reverseOrder());
    descending.addAll(List.of(1, 2));
    List<Object> values =
        List.of(
            List.of(1),
            Map.of(1, 2),
            new EnumMap<>(Map.of(CodecTest.Suit.SPADES, 1)),
            EnumSet.of(CodecTest.Suit.SPADES),
            Collections.synchronizedList(new ArrayList<>(List.of(1))),
            Collections.unmodifiableList(new ArrayList<>(List.of(1))),
            Arrays.asList(1, 2),
            new MathContext(3),
            new IllegalStateException("thrown"),
            com.google.common.collect.ImmutableList.of(1, 2),
            scala.Option.empty(),
            String.class,
            adder,
            descending);
    assertThat(copy(new ArrayList<>(values))).hasToString(values.toString());
    assertThat(copy(new Vector<>(values))).hasToString(values.toString());
    assertThat(copy(Pattern.compile("a", Pattern.DOTALL)).flags()).isEqualTo(Pattern.DOTALL);
    String captured = "captured";
    Supplier<String> lambda = (Supplier<String> & Serializable) () -> captured;
    assertThat(copy(new Vector<>(List.of(lambda))).get(0).get()).isEqualTo(captured);
  }

  @Test
  void referencesHoldBetweenWhatKryoWritesAndWhatItDoesNot() {
    Unmarked shared = new Unmarked();
    Vector<Object> inner = new Vector<>(List.of(shared));
    Vector<Object> outer = new Vector<>(List.of(new Reading("here", inner), shared));
    shared.held = outer;
    List<Object> copy = copy(new ArrayList<>(List.of(outer, inner, shared)));
    assertThat(((List<?>) copy.get(0)).get(1)).isSameAs(copy.get(2));
    assertThat(((List<?>) copy.get(1)).get(0)).isSameAs(copy.get(2));
    assertThat(((Unmarked) copy.get(2)).held).isSameAs(copy.get(0));
  }

  @Test
  void aKeyAndItsValueAreCopiedApart() {
    Codec codec = codec(List.of(), true, false);
    Celsius both = new Celsius();
    Encoder out = codec.newEncoder(0);
    out.writePair(both, both);
    Decoder in = codec.newDecoder();
    in.point(out.array(), 0);
    Tuple2<?, ?> pair = (Tuple2<?, ?>) in.readRecord();
    assertThat(pair._1()).isNotSameAs(pair._2());
  }

  @Test
  void theSettingsAreHonoured() {
    Celsius shared = new Celsius();
    Codec untracked = codec(List.of(), false, false);
    Object[] copy = untracked.decode(untracked.encode(new Object[] {shared, shared}));
    assertThat(copy[0]).isNotSameAs(copy[1]);
    assertThatThrownBy(() -> codec(List.of(), true, true).encode(shared))
        .hasMessageStartingWith("Class is not registered: " + Celsius.class.getName());
    assertThat(codec(List.of(Registrator.class.getName()), true, true).encode(shared)).isNotEmpty();
    assertThat(copy(new Tuple2<>("key", 1000), Shouting.class.getName())).hasToString("(KEY,1000)");
  }

  @Test
  void anAvroRecordArrivesAsAvroReadsIt() {
    Schema schema =
        SchemaBuilder.record("Row")
            .fields()
            .requiredString("name")
            .name("numbers")
            .type(Schema.createArray(Schema.create(Schema.Type.INT)))
            .noDefault()
            .endRecord();
    GenericData.Record row = new GenericData.Record(schema);
    row.put("name", "text");
    row.put("numbers", new GenericData.Array<>(schema.getField("numbers").schema(), List.of(1, 2)));
    List<GenericData.Record> copies = copy(List.of(row, new GenericData.Record(row, true)));
    assertThat(copies).containsExactly(row, row);
    assertThat(copies.get(0).get("name")).isInstanceOf(Utf8.class);
  }

  @Test
  void dataInAClosureGoesThroughKryo() {
    Codec closures = codec(List.of(), true, false).forClosures();
    AsRecord<Text> copy = closures.decode(closures.encode(new AsRecord<>(new Text("bound"))));
    assertThat(copy.value()).hasToString("bound");
  }

  @Test
  void aMissingRegistratorNamesTheSetting() {
    assertThatThrownBy(() -> copy(new Celsius(), "no.Such"))
        .hasMessageContaining("spark.kryo.registrator");
  }
}
