package dev.heddle.api.file;

import dev.heddle.types.bridge.ScalaIterators;
import dev.heddle.types.language.Unchecked;
import java.io.Serializable;
import java.util.Iterator;
import org.apache.spark.api.java.function.Function2;

/** A Java program's function of a split and its records, in Scala's form. */
public record SplitFunction<S, T, R>(Function2<S, Iterator<T>, Iterator<R>> function)
    implements scala.Function2<S, scala.collection.Iterator<T>, scala.collection.Iterator<R>>,
        Serializable {
  @Override
  public scala.collection.Iterator<R> apply(S split, scala.collection.Iterator<T> records) {
    try {
      return ScalaIterators.toScala(function.call(split, ScalaIterators.toJava(records)));
    } catch (Exception e) {
      throw Unchecked.rethrow(e);
    }
  }
}
