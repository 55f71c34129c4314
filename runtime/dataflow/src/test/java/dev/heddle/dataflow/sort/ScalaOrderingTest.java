package dev.heddle.dataflow.sort;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.dataflow.operator.CollectionNode;
import dev.heddle.dataflow.task.InlineCluster;
import dev.heddle.types.language.Unchecked;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.Function1;
import scala.Option;
import scala.Some;
import scala.Tuple2;
import scala.Tuple3;
import scala.math.BigInt;
import scala.math.Ordering;
import scala.math.Ordering$;

/** Sorts and searches by the digits of keys agree with Scala's orderings themselves. */
class ScalaOrderingTest {
  private static final double[] SPECIALS = {0.0, -0.0, Double.NaN, Double.NEGATIVE_INFINITY, -1};

  @TempDir Path scratch;

  private record Keys(Ordering<Object> order, Supplier<Object> maker) {
    static Keys of(Ordering<?> order, Supplier<Object> maker) {
      return new Keys(Unchecked.cast(order), maker);
    }
  }

  private record Unwrap() implements Function1<Object, Object>, Serializable {
    @Override
    public Object apply(Object list) {
      return ((List<?>) list).get(0);
    }
  }

  private static Keys any(Random random, int depth) {
    if (depth == 0) {
      return simple(random);
    }
    Ordering$ library = Ordering$.MODULE$;
    Keys first = any(random, random.nextInt(depth));
    Keys second = any(random, random.nextInt(depth));
    Keys third = simple(random);
    return switch (random.nextInt(7)) {
      case 0 -> Keys.of(first.order.reverse(), first.maker);
      case 1 ->
          Keys.of(
              library.Option(first.order),
              () -> random.nextInt(4) == 0 ? Option.empty() : new Some<>(first.maker.get()));
      case 2 -> Keys.of(library.by(new Unwrap(), first.order), () -> List.of(first.maker.get()));
      case 3 -> Keys.of(first.order.on(new Unwrap()), () -> List.of(first.maker.get()));
      case 4 ->
          Keys.of(
              library.Tuple3(first.order, second.order, third.order),
              () -> new Tuple3<>(first.maker.get(), second.maker.get(), third.maker.get()));
      default ->
          Keys.of(
              library.Tuple2(first.order, second.order),
              () -> new Tuple2<>(first.maker.get(), second.maker.get()));
    };
  }

  private static Keys simple(Random random) {
    String start = "x".repeat(random.nextBoolean() ? 0 : random.nextInt(20));
    return switch (random.nextInt(8)) {
      case 0 -> Keys.of(Ordering.Int$.MODULE$, () -> random.nextInt(5) * 128 - 257);
      case 1 -> Keys.of(Ordering.Long$.MODULE$, () -> random.nextLong() >> random.nextInt(64));
      case 2 -> Keys.of(Ordering.Boolean$.MODULE$, random::nextBoolean);
      case 3 -> Keys.of(Ordering.Byte$.MODULE$, () -> (byte) random.nextInt());
      case 4 ->
          Keys.of(Ordering.DeprecatedDoubleOrdering$.MODULE$, () -> SPECIALS[random.nextInt(5)]);
      case 5 -> Keys.of(Ordering.BigInt$.MODULE$, () -> BigInt.apply(random.nextInt(9)));
      default ->
          Keys.of(
              Ordering.String$.MODULE$,
              () -> {
                StringBuilder text = new StringBuilder(start);
                random
                    .ints(random.nextInt(4), 0, 6)
                    .forEach(at -> text.append("\0a\u00fd\u00fe\u00ff\uffff".charAt(at)));
                return text.toString();
              });
    };
  }

  @Test
  void aSortAgreesWithAStableOne() throws IOException {
    try (InlineCluster cluster = new InlineCluster(64 << 20, scratch)) {
      for (int seed = 0; seed < 400; seed++) {
        Keys keys = any(new Random(seed * 0x9e3779b97f4a7c15L), seed % 4);
        checkSort(cluster, keys, seed % 3 > 0);
      }
      // Scala takes a null for a zero.
      Random random = new Random(1);
      checkSort(
          cluster,
          Keys.of(
              Ordering.Int$.MODULE$, () -> random.nextInt(9) == 0 ? null : random.nextInt(5) - 2),
          true);
    }
  }

  private static void checkSort(InlineCluster cluster, Keys keys, boolean ascending) {
    List<Tuple2<Object, Integer>> pairs =
        IntStream.range(0, 600).mapToObj(row -> new Tuple2<>(keys.maker.get(), row)).toList();
    Comparator<Object> expected = ascending ? keys.order : keys.order.reverse();
    assertThat(
            cluster.collect(
                new SortNode<>(new CollectionNode<>(pairs, 1), keys.order, ascending, null)))
        .extracting(Tuple2::_2)
        .isEqualTo(
            pairs.stream()
                .sorted(Comparator.comparing(Tuple2::_1, expected))
                .map(Tuple2::_2)
                .toList());
  }

  @Test
  void aSearchCountsTheBoundsBelowAKey() {
    for (int seed = 0; seed < 300; seed++) {
      Keys keys = any(new Random(seed * 0x9e3779b97f4a7c15L), seed % 4);
      List<Object> bounds =
          Stream.generate(keys.maker).limit(seed % 20).sorted(keys.order).toList();
      RangeSearch<Object> search = new RangeSearch<>(keys.order, bounds);
      for (Object key : Stream.generate(keys.maker).limit(50).toList()) {
        assertThat(search.boundsBelow(key))
            .isEqualTo(bounds.stream().filter(bound -> keys.order.gt(key, bound)).count());
      }
    }
  }

  @Test
  void theLibrarysOrderingsAreRecognised() {
    Ordering$ library = Ordering$.MODULE$;
    Ordering<Object> text = Unchecked.cast(library.Option(Ordering.String$.MODULE$));
    Ordering<Object> order =
        Unchecked.cast(library.Tuple2(Ordering.Int$.MODULE$.reverse(), text.on(new Unwrap())));
    KeyDigits digits = new KeyDigits(OrderShape.of(library.by(new Unwrap(), order)));
    assertThat(digits.of(List.of(new Tuple2<>(5, List.of(new Some<>("a")))), 0))
        .isEqualTo(0x7e_fa_01_62_00_00_00_00L);
    assertThat(digits.failed || digits.incomplete || digits.goesOn).isFalse();
  }
}
