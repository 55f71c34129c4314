package dev.heddle.dataflow.sampling;

import java.util.Random;
import scala.runtime.Statics;

/**
 * Marsaglia's 64-bit xorshift generator, started from a Murmur3 hash of the seed. Not thread-safe.
 */
public final class XorShiftRandom extends Random {
  private static final long serialVersionUID = 1L;

  private static final int HASH_SEED = 0x3c074a61;

  private long state;

  public XorShiftRandom(long seed) {
    super(seed);
    int low = murmur(seed, HASH_SEED);
    state = (long) murmur(seed, low) << 32 | Integer.toUnsignedLong(low);
  }

  /** Hashes the value's big-endian bytes. */
  private static int murmur(long value, int seed) {
    int hash = Statics.mix(seed, Integer.reverseBytes((int) (value >>> 32)));
    return Statics.finalizeHash(Statics.mix(hash, Integer.reverseBytes((int) value)), Long.BYTES);
  }

  @Override
  protected int next(int bits) {
    state ^= state << 21;
    state ^= state >>> 35;
    state ^= state << 4;
    return (int) (state & ((1L << bits) - 1));
  }
}
