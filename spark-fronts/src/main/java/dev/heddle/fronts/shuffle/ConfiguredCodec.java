package dev.heddle.fronts.shuffle;

import dev.heddle.dataflow.codec.ByteSink;
import dev.heddle.dataflow.stream.BlockCodec;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Objects;
import org.apache.spark.SparkEnv;
import org.apache.spark.io.CompressionCodec;
import org.jspecify.annotations.Nullable;

/**
 * Makes each block a whole stream of the codec that {@code spark.io.compression.codec} names. The
 * blocks are large, so that most streams are one block, and have exactly Spark's size.
 */
public final class ConfiguredCodec implements BlockCodec {
  private static final long serialVersionUID = 1L;

  private transient volatile @Nullable CompressionCodec codec;

  private CompressionCodec codec() {
    CompressionCodec known = codec;
    if (known == null) {
      known = CompressionCodec.createCodec(Objects.requireNonNull(SparkEnv.get()).conf());
      codec = known;
    }
    return known;
  }

  @Override
  public int blockBytes() {
    return 4 << 20;
  }

  @Override
  public int compress(byte[] source, int offset, int length, ByteSink out) throws IOException {
    int start = out.size();
    try (OutputStream compressing = codec().compressedOutputStream(out.asStream())) {
      compressing.write(source, offset, length);
      compressing.flush();
    }
    return out.size() - start;
  }

  @Override
  public void decompress(
      byte[] source, int offset, int length, byte[] target, int targetOffset, int targetLength)
      throws IOException {
    try (InputStream in =
        codec().compressedInputStream(new ByteArrayInputStream(source, offset, length))) {
      new DataInputStream(in).readFully(target, targetOffset, targetLength);
    }
  }
}
