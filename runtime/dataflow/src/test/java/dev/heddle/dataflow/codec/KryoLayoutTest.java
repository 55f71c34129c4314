package dev.heddle.dataflow.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.clearspring.analytics.stream.cardinality.HyperLogLogPlus;
import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.serializer.KryoRegistrator;
import org.junit.jupiter.api.Test;
import scala.Tuple2;

class KryoLayoutTest {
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

  private <T> T copy(T value, String registrator) {
    Supplier<Codec> codecs =
        () -> new Codec(getClass().getClassLoader(), List.of(), List.of(registrator));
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
  void aReplacementIsResolvedAgain() {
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
  void aMissingRegistratorNamesTheSetting() {
    assertThatThrownBy(() -> copy(new Celsius(), "no.Such"))
        .hasMessageContaining("spark.kryo.registrator");
  }
}
