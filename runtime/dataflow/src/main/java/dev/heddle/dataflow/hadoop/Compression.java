package dev.heddle.dataflow.hadoop;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.io.compress.GzipCodec;
import org.apache.hadoop.io.compress.SplittableCompressionCodec;
import org.apache.hadoop.io.compress.ZStandardCodec;
import org.jspecify.annotations.Nullable;

/**
 * How a file is compressed, by its suffix, for {@code wholeTextFiles} and a session's reader.
 * Beyond Hadoop's suffixes they know .gzip and .zstd, and they read Zstandard without Hadoop's
 * native library.
 */
public enum Compression {
  NONE,
  SPLITTABLE,
  WHOLE,
  ZSTANDARD;

  public static Compression of(Path file, CompressionCodecFactory codecs) {
    CompressionCodec codec = codec(file, codecs);
    if (codec == null) {
      return hasSuffix(file, ".zstd") ? ZSTANDARD : NONE;
    }
    if (codec instanceof ZStandardCodec) {
      return ZSTANDARD;
    }
    return codec instanceof SplittableCompressionCodec ? SPLITTABLE : WHOLE;
  }

  public boolean canBeSplit() {
    return this == NONE || this == SPLITTABLE;
  }

  /** The whole of a file, decompressed. */
  static InputStream open(Path file, HadoopSettings settings) throws IOException {
    CompressionCodec codec = codec(file, settings.codecs());
    InputStream stored = file.getFileSystem(settings.shared()).open(file);
    try (Abort abort = new Abort(stored)) {
      InputStream plain = stored;
      if (of(file, settings.codecs()) == ZSTANDARD) {
        plain = new ZstdInputStreamNoFinalizer(stored);
      } else if (codec != null) {
        plain = codec.createInputStream(stored);
      }
      abort.cancel();
      return plain;
    }
  }

  private static @Nullable CompressionCodec codec(Path file, CompressionCodecFactory codecs) {
    CompressionCodec codec = codecs.getCodec(file);
    return codec == null && hasSuffix(file, ".gzip")
        ? codecs.getCodecByClassName(GzipCodec.class.getName())
        : codec;
  }

  private static boolean hasSuffix(Path file, String suffix) {
    return file.getName().toLowerCase(Locale.ROOT).endsWith(suffix);
  }
}
