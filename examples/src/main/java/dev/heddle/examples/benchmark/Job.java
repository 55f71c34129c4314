package dev.heddle.examples.benchmark;

/** A program of the benchmark, in Java or in Scala. */
public interface Job {
  /** Writes whichever of the job's input files are missing. This is not timed. */
  default void prepare(Data data) throws Exception {}

  /** Returns an answer whose {@code toString} is the same on every correct engine. */
  Object run(Data data) throws Exception;
}
