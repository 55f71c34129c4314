package dev.heddle.types.bridge;

import dev.heddle.types.language.Unchecked;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import scala.Tuple2;
import scala.collection.IterableOnce;
import scala.collection.immutable.$colon$colon;
import scala.collection.immutable.Map$;
import scala.collection.immutable.Nil$;
import scala.collection.immutable.Seq;
import scala.collection.mutable.Builder;
import scala.reflect.ClassTag;
import scala.reflect.ClassTag$;
import scala.runtime.ScalaRunTime$;

/** Copies of collections. */
public final class ScalaCollections {
  private ScalaCollections() {}

  /** The {@code ClassTag} for records that Java code makes, which are all plain objects. */
  public static <T> ClassTag<T> anyTag() {
    return Unchecked.cast(ClassTag$.MODULE$.AnyRef());
  }

  public static <T> ClassTag<T> tag(Class<?> type) {
    return ClassTag$.MODULE$.apply(type);
  }

  /** An array of the tag's type, which may be a primitive one. */
  public static <T> Object array(Collection<? extends T> values, ClassTag<T> tag) {
    Object array = tag.newArray(values.size());
    if (array instanceof Object[] objects) {
      return values.toArray(objects);
    }
    int index = 0;
    for (T value : values) {
      ScalaRunTime$.MODULE$.array_update(array, index++, value);
    }
    return array;
  }

  /** A new list of an array's elements. Primitives are boxed. */
  public static <T> List<T> elements(Object array) {
    if (array instanceof Object[] objects) {
      return Unchecked.cast(new ArrayList<>(Arrays.asList(objects)));
    }
    List<T> boxes = new ArrayList<>();
    for (int index = 0; index < Array.getLength(array); index++) {
      boxes.add(Unchecked.cast(Array.get(array, index)));
    }
    return boxes;
  }

  /** Wraps an array as a sequence, without copying. Its class differs in 2.12 and 2.13. */
  public static <T> Seq<T> wrap(Object array) {
    try {
      Class<?> type =
          Class.forName(
              ScalaRelease.IS_2_12
                  ? "scala.collection.mutable.WrappedArray"
                  : "scala.collection.immutable.ArraySeq");
      Method wrap = type.getMethod(ScalaRelease.IS_2_12 ? "make" : "unsafeWrapArray", Object.class);
      return Unchecked.cast(wrap.invoke(null, array));
    } catch (ReflectiveOperationException e) {
      throw Unchecked.rethrow(e);
    }
  }

  public static <T> scala.collection.immutable.List<T> list(List<? extends T> values) {
    scala.collection.immutable.List<T> list = Unchecked.cast(Nil$.MODULE$);
    for (var rest = values.listIterator(values.size()); rest.hasPrevious(); ) {
      list = new $colon$colon<>(rest.previous(), list);
    }
    return list;
  }

  public static <T> scala.collection.immutable.Set<T> set(Collection<? extends T> values) {
    return ScalaCollections.<T>list(new ArrayList<>(values)).toSet();
  }

  public static <K, V> scala.collection.immutable.Map<K, V> map(Map<K, ? extends V> entries) {
    List<Tuple2<K, V>> pairs = new ArrayList<>(entries.size());
    entries.forEach((key, value) -> pairs.add(new Tuple2<>(key, value)));
    return build(Map$.MODULE$.newBuilder(), pairs);
  }

  /** Adds by reflection, since the return type of {@code +=} differs in Scala 2.12 and 2.13. */
  public static <T, C> C build(Builder<T, C> builder, Iterable<? extends T> values) {
    try {
      Method add = Builder.class.getMethod("$plus$eq", Object.class);
      for (T value : values) {
        add.invoke(builder, value);
      }
      return builder.result();
    } catch (ReflectiveOperationException e) {
      throw Unchecked.rethrow(Objects.requireNonNullElse(e.getCause(), e));
    }
  }

  public static <T> List<T> toJava(IterableOnce<T> values) {
    List<T> copy = new ArrayList<>();
    ScalaIterators.over(values).forEachRemaining(copy::add);
    return copy;
  }

  public static <K, V> Map<K, V> toJavaMap(IterableOnce<Tuple2<K, V>> entries) {
    Map<K, V> copy = new LinkedHashMap<>();
    ScalaIterators.over(entries).forEachRemaining(entry -> copy.put(entry._1(), entry._2()));
    return copy;
  }
}
