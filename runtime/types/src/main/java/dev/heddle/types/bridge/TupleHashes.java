package dev.heddle.types.bridge;

import scala.runtime.Statics;

/** The steps by which this JVM's Scala hashes a tuple. */
public final class TupleHashes {
  private static final int SEED = 0xcafebabe;
  private static final int PAIR_START = start("Tuple2");

  private TupleHashes() {}

  /** What the hashes of the elements are mixed into. Only Scala 2.13 counts the tuple's name. */
  public static int start(String tupleName) {
    return ScalaRelease.IS_2_12 ? SEED : Statics.mix(SEED, tupleName.hashCode());
  }

  /** Takes what {@link Statics#anyHash} gives for each half. */
  public static int ofPair(int first, int second) {
    return Statics.finalizeHash(Statics.mix(Statics.mix(PAIR_START, first), second), 2);
  }
}
