package dev.heddle.types.bridge;

import scala.collection.SeqFactory;
import scala.collection.immutable.AbstractSeq;
import scala.collection.immutable.Seq$;

/**
 * A base for Scala sequences that are written in Java. The build for 2.12 replaces it with that
 * library's {@code AbstractSeq}. It is raw, and declares these two methods, because javac can
 * neither follow the superclass's generic signatures nor find the methods there.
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
