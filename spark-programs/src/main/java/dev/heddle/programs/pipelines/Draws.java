package dev.heddle.programs.pipelines;

import dev.heddle.programs.Report;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.apache.spark.HashPartitioner;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/** Draws one pipeline's types, sizes and inputs from its seed. */
final class Draws {
  /** One seed in this many has enough keys in one task for an engine's largest tables. */
  private static final int LARGE_EVERY = 10;

  /** In the first, so few keys repeat that an engine may stop combining them. */
  private static final List<Scale> LARGE =
      List.of(
          new Scale(90_000, 720_000),
          new Scale(24_000, 48_000),
          new Scale(90_000, 180_000),
          new Scale(24_000, 24_000));

  private static final int MOST_HOSTILE_ROWS = 2000;

  private record Scale(int rows, int keys) {}

  final SplittableRandom random;
  final boolean kryo;
  final boolean large;
  final int keys;

  /**
   * Whether functions may read their task's context or keep state. A partition that is computed
   * again within another task then has other rows, so no cache may drop one.
   */
  final boolean contextual;

  private final JavaSparkContext context;
  private final Language language;
  private final int size;

  /** Large pipelines are too few to leave to chance, so they take scales and operators in turn. */
  private final int turn;

  Draws(JavaSparkContext context, Language language, int seed) {
    this.context = context;
    this.language = language;
    this.kryo = context.getConf().get("spark.serializer", "").contains("Kryo");
    this.random = new SplittableRandom(kryo ? ~seed : seed);
    this.large = seed % LARGE_EVERY == 0;
    this.turn = seed / LARGE_EVERY;
    Scale scale = large ? LARGE.get((turn + (kryo ? 1 : 0)) % LARGE.size()) : smallScale();
    this.size = scale.rows();
    this.keys = scale.keys();
    this.contextual = random.nextInt(3) > 0;
  }

  private Scale smallScale() {
    int rows = oneOf(0, 5, 40, 40, 300, 300, 2000, 2000);
    return new Scale(rows, 1 + random.nextInt(1 + rows));
  }

  Step step(int index) {
    Step[] groupings = language.families()[0];
    return large && index == 0
        ? groupings[turn % groupings.length]
        : oneOf(this.<Step[]>oneOf(language.families()));
  }

  @SafeVarargs
  final <T> T oneOf(T... choices) {
    return choices[random.nextInt(choices.length)];
  }

  boolean oneIn(int chances) {
    return random.nextInt(chances) == 0;
  }

  int partitions() {
    return large ? oneOf(1, 1, 2) : 1 + random.nextInt(oneIn(10) ? 14 : 4);
  }

  HashPartitioner partitioner() {
    return new HashPartitioner(partitions());
  }

  private KeyType kind() {
    return language.kinds().apply(this);
  }

  ValueType valueType() {
    return size <= MOST_HOSTILE_ROWS && oneIn(2) ? oneOf(Hostile.values()) : kind();
  }

  Rows input() {
    return source(oneIn(6) ? Kind.TAGGED : kind(), valueType(), size);
  }

  /** A second input, with few rows for each key so that joins stay small. */
  Rows partnerOf(Rows rows) {
    return source(rows.key(), rows.value(), Math.min(1 + keys / 2, 1 + size));
  }

  private Rows source(KeyType key, ValueType value, int count) {
    Generator generator = new Generator(key, keys, value);
    long seed = random.nextLong();
    int slices = count == LARGE.get(0).rows() ? 1 : partitions();
    boolean byTask = contextual;
    JavaPairRDD<Object, Object> pairs =
        value instanceof Hostile || large || oneIn(2)
            ? context
                .parallelize(Report.range(slices), slices)
                .flatMapToPair(
                    slice -> {
                      int stream = byTask ? TaskContext.getPartitionId() : slice;
                      return generator.rows(seed + stream, (count + slice) / slices).iterator();
                    })
            : context.parallelizePairs(generator.rows(seed, count), slices);
    return new Rows(oneIn(4) ? pairs.partitionBy(partitioner()) : pairs, key, value, Order.EXACT);
  }

  private record Generator(KeyType key, int keys, ValueType value) implements Serializable {
    /** So few that whole rows repeat. The order in which {@link Reducer} composes them shows. */
    private static final int[] VALUES = {0, 1006, 2003, 3012};

    List<Tuple2<Object, Object>> rows(long seed, int count) {
      SplittableRandom random = new SplittableRandom(seed);
      List<Tuple2<Object, Object>> rows = new ArrayList<>();
      for (int index = 0; index < count; index++) {
        rows.add(
            new Tuple2<>(
                key.of(random.nextInt(keys), random.nextInt(100)),
                value.of(VALUES[random.nextInt(VALUES.length)])));
      }
      return rows;
    }
  }
}
