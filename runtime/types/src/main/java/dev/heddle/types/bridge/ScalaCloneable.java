package dev.heddle.types.bridge;

/** What Scala calls {@code Cloneable}. The build for 2.12 puts that library's in its place. */
public interface ScalaCloneable extends Cloneable {}
