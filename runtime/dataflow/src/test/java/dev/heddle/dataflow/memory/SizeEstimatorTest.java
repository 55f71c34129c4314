package dev.heddle.dataflow.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.dataflow.scala.CollectionForm;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.avro.util.Utf8;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import scala.Option;
import scala.Tuple2;

class SizeEstimatorTest {
  record Link(Object value, Link next) {}

  private static List<Object> listOf(int size, Supplier<Object> elements) {
    return new ArrayList<>(Stream.generate(elements).limit(size).toList());
  }

  @Test
  void aContainerCountsAllOfEachNestedElement() {
    Supplier<Object> document =
        () ->
            listOf(
                10,
                () ->
                    listOf(
                        10,
                        () ->
                            new Link(
                                LocalDateTime.of(2000, 1, 1, 0, 0, 1),
                                new Link(new Date(0), null))));
    long one = SizeEstimator.sizeOf(document.get());
    assertThat(SizeEstimator.sizeOf(listOf(1000, document))).isBetween(990 * one, 1010 * one);
  }

  @Test
  void scalasSingletonsAreNotCounted() {
    Object enumerated = scala.math.BigDecimal.RoundingMode$.MODULE$.UP();
    assertThat(SizeEstimator.sizeOf(new Link(enumerated, new Link(Option.empty(), null))))
        .isEqualTo(SizeEstimator.sizeOf(new Link(null, new Link(null, null))));
  }

  @ParameterizedTest
  @EnumSource(names = {"LIST", "VECTOR", "HASH_SET", "LIST_BUFFER"})
  void aRareLargeCollectionOfScalaIsCounted(CollectionForm form) {
    List<Object> values = listOf(2000, () -> form.build(IntStream.range(0, 20).boxed().toArray()));
    values.set(1777, form.build(IntStream.range(0, 200_000).boxed().toArray()));
    long exact = values.stream().mapToLong(SizeEstimator::sizeOf).sum();
    assertThat(SizeEstimator.sizeOf(values.get(1777))).isBetween(200_000L * 18, 200_000L * 64);
    assertThat(SizeEstimator.sizeOf(values)).isBetween(exact * 9 / 10, exact * 11 / 10);
  }

  static Stream<Arguments> ordinaryValues() {
    int mebi = 1 << 20;
    List<Object> skewed = listOf(100_000, () -> new Link("small", null));
    skewed.set(77_777, new Link(new long[8 * mebi], null));
    Map<Integer, Object> skewedMap = new HashMap<>();
    IntStream.range(0, 1000).forEach(key -> skewedMap.put(key, new byte[key == 777 ? mebi : 1]));
    Map<Integer, Integer> emptied = new HashMap<>(mebi);
    emptied.put(1, 1);
    BigInteger huge = BigInteger.ONE.shiftLeft(8 * mebi);
    return Stream.of(
        Arguments.of(Named.of("UTF-16", "\u2019" + "x".repeat(mebi)), 2 * mebi),
        Arguments.of(Named.of("builder", new StringBuilder(mebi)), mebi),
        Arguments.of(Named.of("integer", huge), mebi),
        Arguments.of(Named.of("decimal", new BigDecimal(huge)), mebi),
        Arguments.of(Named.of("closed class", new java.io.StringReader("x".repeat(mebi))), mebi),
        Arguments.of(Named.of("spare room", new ArrayList<>(mebi)), 4 * mebi),
        Arguments.of(Named.of("spare buckets", emptied), 4 * mebi),
        Arguments.of(Named.of("skewed list", skewed), 66 * mebi),
        Arguments.of(Named.of("skewed map", Collections.unmodifiableMap(skewedMap)), mebi));
  }

  @ParameterizedTest
  @MethodSource("ordinaryValues")
  void anEstimateIsCloseAndRepeatable(Object value, long bytes) {
    assertThat(SizeEstimator.sizeOf(value))
        .isBetween(bytes, bytes + bytes / 5)
        .isEqualTo(SizeEstimator.sizeOf(value));
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 16, 1025, 4097})
  void aSamplerCountsRareLargeValuesAtAnyRhythm(int period) {
    SizeSampler sampler = new SizeSampler();
    long exact = 0;
    long estimate = 0;
    for (int index = 1; index < 100_000; index++) {
      Link value = new Link("x".repeat(index % period == 0 ? 100 * period : 1 + index % 50), null);
      exact += SizeEstimator.sizeOf(value);
      estimate += sampler.weigh(value);
    }
    assertThat(estimate).isBetween(exact * 9 / 10, exact * 11 / 10);
  }

  static Stream<Named<Function<String, Object>>> wrappers() {
    Schema schema = SchemaBuilder.record("Page").fields().requiredString("body").endRecord();
    return Stream.of(
        Named.of("map", body -> new HashMap<>(Map.of("body", body))),
        Named.of("chain", body -> new Link(1, new Link(2, new Link(3, new Link(body, null))))),
        Named.of(
            "late column",
            body -> IntStream.range(0, 20).mapToObj(at -> at == 18 ? body : null).toArray()),
        Named.of(
            "Avro",
            body ->
                new Tuple2<>(
                    1,
                    new GenericRecordBuilder(schema)
                        .set("body", new Utf8(body.getBytes(StandardCharsets.UTF_8)))
                        .build())));
  }

  @ParameterizedTest
  @MethodSource("wrappers")
  void aSamplerCountsRareLargeValuesDeepInARecord(Function<String, Object> wrapper) {
    SizeSampler sampler = new SizeSampler();
    long estimate = 0;
    for (int index = 1; index <= 10_000; index++) {
      estimate += sampler.weigh(wrapper.apply("x".repeat(index % 1000 == 0 ? 2_000_000 : 10)));
    }
    assertThat(estimate).isBetween(20_000_000L, 25_000_000L);
  }

  @Test
  void aLinkedStructureCountsToItsEndAndWhatIsSharedOnce() {
    byte[] shared = new byte[1 << 20];
    Link chain = null;
    for (int length = 0; length < 100_000; length++) {
      chain = new Link(shared, chain);
    }
    assertThat(SizeEstimator.sizeOf(chain)).isBetween(3_400_000L, 3_500_000L);
    assertThat(SizeEstimator.sizeOf(listOf(1000, () -> new Link(shared, null))))
        .isLessThan(1_100_000);
  }
}
