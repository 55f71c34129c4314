package dev.heddle.api.union;

import dev.heddle.api.union.pairs.PairUnion;
import dev.heddle.types.bridge.ScalaCollections;
import dev.heddle.types.language.Unchecked;
import java.util.List;
import org.apache.spark.api.java.JavaDoubleRDD;
import org.apache.spark.api.java.JavaPairRDD;
import scala.Equals;
import scala.collection.immutable.Seq;

/** Gives a subclass {@code JavaDoubleRDD union(Seq)}, beside the form for pairs. */
@SuppressWarnings("rawtypes")
public final class DoubleUnion {
  private DoubleUnion() {}

  abstract static class Declared<S extends Seq>
      extends PairUnion.Bridged<Seq<JavaPairRDD<Object, Object>>> {
    abstract JavaDoubleRDD union(S inputs);
  }

  /** The first bound gives the override another erasure, so that javac adds a bridge. */
  public abstract static class Bridged<S extends Equals & Seq> extends Declared<S> {
    @Override
    public JavaDoubleRDD union(S inputs) {
      List<JavaDoubleRDD> all = ScalaCollections.toJava(Unchecked.<Seq<JavaDoubleRDD>>cast(inputs));
      return JavaDoubleRDD.of(union(all));
    }
  }
}
