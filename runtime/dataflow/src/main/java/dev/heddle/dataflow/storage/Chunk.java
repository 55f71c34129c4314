package dev.heddle.dataflow.storage;

/**
 * The first {@code length} of {@code bytes} are the reply to a {@link BlockRequest}.
 *
 * @param next the cursor of the following chunk, or {@link #END}
 */
public record Chunk(byte[] bytes, int length, long next) {
  public static final long END = -1;

  /** A chunk is larger only by its last segment. */
  public static final int TARGET_BYTES = 1 << 20;
}
