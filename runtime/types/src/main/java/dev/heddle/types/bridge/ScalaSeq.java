package dev.heddle.types.bridge;

import scala.collection.SeqFactory;
import scala.collection.immutable.AbstractSeq;
import scala.collection.immutable.Seq$;

/**
 * What Scala calls a {@code Seq}. The build for 2.12 puts that library's {@code AbstractSeq} in its
 * place. Java's compiler cannot follow the superclass's generic signatures, nor find these two
 * methods in it.
 */
@SuppressWarnings({"rawtypes", "unchecked"})
public abstract class ScalaSeq extends AbstractSeq {
  @Override
  public SeqFactory iterableFactory() {
    return Seq$.MODULE$;
  }

  @Override
  public boolean isDefinedAt(Object position) {
    return isDefinedAt(((Integer) position).intValue());
  }
}
