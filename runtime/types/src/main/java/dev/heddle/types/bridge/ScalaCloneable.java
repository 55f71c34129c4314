package dev.heddle.types.bridge;

/** Scala's {@code Cloneable}. The build for 2.12 replaces it with {@code scala.Cloneable}. */
public interface ScalaCloneable extends Cloneable {}
