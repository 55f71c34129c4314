package dev.heddle.dataflow.aggregate.join;

import dev.heddle.dataflow.aggregate.Group;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Which sides of a join keep their unmatched rows. The other side's values are then optional. */
public enum JoinKind {
  INNER(false, false),
  LEFT_OUTER(true, false),
  RIGHT_OUTER(false, true),
  FULL_OUTER(true, true);

  final boolean keepsLeft;
  final boolean keepsRight;

  JoinKind(boolean keepsLeft, boolean keepsRight) {
    this.keepsLeft = keepsLeft;
    this.keepsRight = keepsRight;
  }

  public boolean keepsRight() {
    return keepsRight;
  }

  /** How a language says that a value may be absent. */
  public interface Optionals extends Serializable {
    Object present(@Nullable Object value);

    Object absent();
  }

  /** Makes the rows of a key from its two groups. */
  public <L, R> FlatMapFunction<List<Iterable<Object>>, Tuple2<L, R>> rows(Optionals optionals) {
    return new Rows<>(this, optionals);
  }

  private record Rows<L, R>(JoinKind kind, Optionals optionals)
      implements FlatMapFunction<List<Iterable<Object>>, Tuple2<L, R>> {
    @Override
    public Iterator<Tuple2<L, R>> call(List<Iterable<Object>> groups) {
      return new JoinRows<>(
          kind, optionals, groups.get(0).iterator(), (Group<Object>) groups.get(1));
    }
  }
}
