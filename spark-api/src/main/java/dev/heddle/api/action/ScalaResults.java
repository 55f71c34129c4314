package dev.heddle.api.action;

import dev.heddle.types.bridge.ScalaCollections;
import dev.heddle.types.bridge.ScalaRelease;
import dev.heddle.types.language.Unchecked;
import java.util.List;
import java.util.Map;
import scala.Tuple2;
import scala.collection.JavaConverters;
import scala.collection.immutable.Seq;
import scala.collection.mutable.ArrayBuffer;
import scala.collection.mutable.Builder;
import scala.reflect.ClassTag;
import scala.runtime.ScalaRunTime$;

/** Results in the very collections that Spark gives, which decide how they print and iterate. */
public final class ScalaResults {
  private ScalaResults() {}

  /** The last value of a key wins. */
  public static <K, V> scala.collection.Map<K, V> table(List<Tuple2<K, V>> pairs) {
    scala.collection.mutable.HashMap<K, V> map = new scala.collection.mutable.HashMap<>();
    map.sizeHint(pairs.size());
    pairs.forEach(pair -> map.put(pair._1(), pair._2()));
    return map;
  }

  @SuppressWarnings("deprecation")
  public static <K, V> scala.collection.Map<K, V> view(Map<K, V> map) {
    return JavaConverters.mapAsScalaMap(map);
  }

  /** A list, or in Scala 2.12 a buffer. */
  public static <T> Seq<T> built(List<T> values) {
    return ScalaRelease.IS_2_12
        ? ScalaCollections.build(Unchecked.<Builder<T, Seq<T>>>cast(new ArrayBuffer<T>()), values)
        : ScalaCollections.list(values);
  }

  /** What Scala makes of an array where a sequence is wanted. */
  public static <T> Seq<T> wrapped(List<T> values, ClassTag<T> tag) {
    Object owner = ScalaRelease.IS_2_12 ? scala.Predef$.MODULE$ : ScalaRunTime$.MODULE$;
    try {
      return Unchecked.cast(
          owner
              .getClass()
              .getMethod("genericWrapArray", Object.class)
              .invoke(owner, ScalaCollections.array(values, tag)));
    } catch (ReflectiveOperationException e) {
      throw Unchecked.rethrow(e);
    }
  }
}
