package dev.heddle.programs.pipelines;

import java.util.Objects;
import org.apache.hadoop.io.Text;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.api.java.function.PairFunction;
import scala.Tuple2;

/** Functions that remember their earlier calls. Each task has its own copy. */
final class Stateful {
  private Stateful() {}

  /** Pairs each value with the number of calls before it. */
  static final class Counter<T> implements Function<T, Object> {
    private static final long serialVersionUID = 1L;

    private int calls;

    @Override
    public Object call(T value) {
      return new Tuple2<>(value, calls++);
    }
  }

  /** Gives each row its place among the adjacent rows of its key. */
  static final class PlaceInRun<V> implements PairFunction<Tuple2<Object, V>, Object, Object> {
    private static final long serialVersionUID = 1L;

    private final boolean keepsValues;
    private transient Object key;
    private int place;

    PlaceInRun(boolean keepsValues) {
      this.keepsValues = keepsValues;
    }

    @Override
    public Tuple2<Object, Object> call(Tuple2<Object, V> row) {
      place = Objects.equals(key, row._1()) ? place + 1 : 1;
      key = row._1();
      return new Tuple2<>(key, keepsValues ? new Tuple2<>(row._2(), place) : (Object) place);
    }
  }

  /** Puts every {@code Text} key in one object and every such value in another, as readers do. */
  static final class Reuse implements PairFunction<Tuple2<Object, Object>, Object, Object> {
    private static final long serialVersionUID = 1L;

    private transient Text key;
    private transient Text value;

    @Override
    public Tuple2<Object, Object> call(Tuple2<Object, Object> row) {
      if (key == null) {
        key = new Text();
        value = new Text();
      }
      return new Tuple2<>(into(key, row._1()), into(value, row._2()));
    }

    private static Object into(Text reused, Object each) {
      if (each instanceof Text text) {
        reused.set(text);
        return reused;
      }
      return each;
    }
  }
}
