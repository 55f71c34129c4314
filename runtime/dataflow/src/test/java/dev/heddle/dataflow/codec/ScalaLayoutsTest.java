package dev.heddle.dataflow.codec;

import static org.assertj.core.api.Assertions.assertThat;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.twitter.chill.ScalaKryoInstantiator;
import dev.heddle.dataflow.scala.CollectionForm;
import dev.heddle.dataflow.scala.NumberPair;
import dev.heddle.types.bridge.ScalaCollections;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.SerializationUtils;
import org.junit.jupiter.api.Test;
import scala.Option;
import scala.Some;
import scala.Symbol;
import scala.Tuple2$mcZC$sp;
import scala.Tuple3;
import scala.Tuple6;
import scala.collection.immutable.Nil$;
import scala.collection.immutable.Queue$;
import scala.math.BigInt;
import scala.math.Ordering;
import scala.runtime.BoxedUnit;
import scala.util.Left;
import scala.util.Right;

/** The copy of a Scala value serializes to the same bytes as the JDK's copy, or chill's. */
class ScalaLayoutsTest {
  private static final class Values {
    final Random random;
    final List<Object> earlier = new ArrayList<>();

    Values(long seed) {
      random = new Random(seed * 0x9e3779b97f4a7c15L);
    }

    Object any(int depth) {
      if (!earlier.isEmpty() && random.nextInt(8) == 0) {
        return earlier.get(random.nextInt(earlier.size()));
      }
      Object value = depth == 0 ? leaf() : container(depth - 1);
      // Kryo keeps no references to boxes.
      if (!(value instanceof Long)) {
        earlier.add(value);
      }
      return value;
    }

    Object leaf() {
      long bits = random.nextLong() >> random.nextInt(64);
      List<Object> all = new ArrayList<>();
      Collections.addAll(all, null, bits | 1 << 9, key(), Option.empty(), Nil$.MODULE$);
      Collections.addAll(all, BoxedUnit.UNIT, Ordering.Int$.MODULE$, Symbol.apply("symbol"));
      Collections.addAll(all, new Tuple2$mcZC$sp(bits > 0, 'c'), BigInt.apply(bits));
      all.add(NumberPair.values()[random.nextInt(9)].make(bits >>> 2, random.nextInt(1 << 30)));
      all.add(scala.math.BigDecimal.RoundingMode$.MODULE$.apply(random.nextInt(8)));
      return all.get(random.nextInt(all.size()));
    }

    /** Many of these have one hash code. */
    String key() {
      return (random.nextBoolean() ? "Aa" : "BB")
          + (random.nextBoolean() ? "Aa" : "BB")
          + random.nextInt(9);
    }

    Object container(int depth) {
      int size = random.nextInt(depth == 0 && random.nextBoolean() ? 70 : 6);
      return switch (random.nextInt(13)) {
        case 0 -> new Some<>(any(depth));
        case 1 -> random.nextBoolean() ? new Left<>(any(depth)) : new Right<>(any(depth));
        case 2 -> new Tuple3<>(any(depth), any(depth), any(depth));
        case 3 -> new Tuple6<>(any(depth), 2, 3, 4, 5, any(depth));
        case 4 -> ScalaCollections.set(Stream.generate(this::key).limit(size).toList());
        case 5 -> {
          Map<String, Object> entries = new HashMap<>();
          IntStream.range(0, size).forEach(index -> entries.put(key(), any(depth)));
          yield ScalaCollections.map(entries);
        }
        case 6 -> CollectionForm.VECTOR.build(several(size, depth));
        case 7 -> CollectionForm.ARRAY_BUFFER.build(several(size, depth));
        case 8 -> CollectionForm.LIST_BUFFER.build(several(size, depth));
        case 9 -> CollectionForm.HASH_SET.build(Stream.generate(this::key).limit(size).toArray());
        // Under Kryo, this one's elements are written by Kryo itself.
        case 10 -> Queue$.MODULE$.empty().enqueue(any(depth));
        default -> CollectionForm.LIST.build(several(size, depth));
      };
    }

    Object[] several(int size, int depth) {
      return IntStream.range(0, size).mapToObj(index -> any(depth)).toArray();
    }
  }

  private Codec kryo() {
    return new Codec(
        getClass().getClassLoader(), new KryoSettings(List.of(), List.of(), true, false));
  }

  private Codec jdk() {
    return new Codec(getClass().getClassLoader());
  }

  private static byte[] serialize(Object value) {
    return SerializationUtils.serialize((Serializable) value);
  }

  @Test
  void randomValuesArriveAsTheJdkDeliversThem() {
    Codec writer = jdk();
    Codec reader = jdk();
    for (int seed = 0; seed < 1000; seed++) {
      Object value = new Values(seed).any(seed % 4);
      Object expected = SerializationUtils.deserialize(serialize(value));
      Object copy = Pages.decode(Pages.encode(value, writer, seed % 300, Long.MAX_VALUE), reader);
      assertThat(Arrays.mismatch(serialize(copy), serialize(expected)))
          .as("the first difference for seed %d", seed)
          .isEqualTo(-1);
    }
  }

  @Test
  void randomValuesArriveAsChillDeliversThem() {
    Kryo chill = new ScalaKryoInstantiator().newKryo();
    Codec writer = kryo();
    Codec reader = kryo();
    for (int seed = 0; seed < 1000; seed++) {
      Object value = new Values(seed).any(seed % 4);
      Output bytes = new Output(256, -1);
      chill.writeClassAndObject(bytes, value);
      Object expected = chill.readClassAndObject(new Input(bytes.toBytes()));
      Object copy = reader.decode(writer.encode(value));
      assertThat(Arrays.mismatch(serialize(copy), serialize(expected)))
          .as("the first difference for seed %d", seed)
          .isEqualTo(-1);
    }
  }

  @Test
  void aVeryLongListNeedsNoStack() {
    Object list = CollectionForm.LIST.build(IntStream.range(0, 200_000).boxed().toArray());
    for (Codec codec : List.of(jdk(), kryo())) {
      assertThat(list.equals(codec.decode(codec.encode(list)))).isTrue();
    }
  }

  @Test
  void aCycleThroughATupleIsKept() {
    List<Object> inner = new ArrayList<>();
    Some<Tuple3<?, ?, ?>> outer = new Some<>(new Tuple3<>(1, 2, inner));
    inner.add(outer);
    Some<Tuple3<?, ?, List<?>>> copy = jdk().decode(jdk().encode(outer));
    assertThat(copy.get()._3().get(0) == copy).isTrue();
  }

  @Test
  void theLibrarysOwnStreamMethodsGoUnnoticed() {
    assertThat(jdk().encodeIfUnnoticed(Queue$.MODULE$.empty().enqueue("key"))).isNotNull();
  }
}
