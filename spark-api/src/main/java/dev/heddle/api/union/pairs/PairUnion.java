package dev.heddle.api.union.pairs;

import dev.heddle.types.bridge.ScalaCollections;
import dev.heddle.types.language.Unchecked;
import java.util.List;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDDLike;
import org.apache.spark.rdd.RDD;
import scala.collection.immutable.Seq;

/** Gives a subclass {@code JavaPairRDD union(Seq)}. */
@SuppressWarnings("rawtypes")
public final class PairUnion {
  private PairUnion() {}

  abstract static class Declared<S extends Seq> {
    abstract JavaPairRDD<Object, Object> union(S inputs);
  }

  /** The first bound gives the override another erasure, so that javac adds a bridge. */
  public abstract static class Bridged<S extends Object & Seq> extends Declared<S> {
    protected abstract <T> RDD<T> union(List<? extends JavaRDDLike<T, ?>> inputs);

    @Override
    public JavaPairRDD<Object, Object> union(S inputs) {
      List<JavaPairRDD<Object, Object>> all =
          ScalaCollections.toJava(Unchecked.<Seq<JavaPairRDD<Object, Object>>>cast(inputs));
      return new JavaPairRDD<>(union(all), all.get(0).kClassTag(), all.get(0).vClassTag());
    }
  }
}
