package dev.heddle.comparison.format;

import com.github.luben.zstd.ZstdInputStream;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;

/** Tells a file's format by its content, and its compression by its name. */
public final class FileFormats {
  /** The schema of a file whose format is unknown. */
  public static final String UNKNOWN = "an unknown format";

  private static final int MAGIC = 4;
  private static final int SAMPLE = 8192;
  private static final int LAST_SEQUENCE_VERSION = 6;

  private FileFormats() {}

  public static RowReader open(Path file, long length, Configuration configuration)
      throws IOException {
    byte[] first = new byte[MAGIC];
    byte[] last = new byte[MAGIC];
    if (length > 2 * MAGIC) {
      try (FSDataInputStream in = file.getFileSystem(configuration).open(file)) {
        in.readFully(0, first);
        in.readFully(length - MAGIC, last);
      }
    }
    String head = new String(first, StandardCharsets.ISO_8859_1);
    String tail = new String(last, StandardCharsets.ISO_8859_1);
    if (head.equals("PAR1") && tail.equals("PAR1")) {
      return new ParquetRows(file, configuration);
    }
    if (head.startsWith("ORC") && tail.startsWith("ORC") && !tail.endsWith("\n")) {
      return new OrcRows(file, configuration);
    }
    if (head.startsWith("SEQ") && head.charAt(3) <= LAST_SEQUENCE_VERSION) {
      return new SequenceRows(file, configuration);
    }
    if (head.equals("Obj\1")) {
      return new AvroRows(file.getFileSystem(configuration).open(file));
    }
    InputStream in = new BufferedInputStream(decompressed(file, length, configuration), SAMPLE);
    in.mark(SAMPLE);
    String sample = new String(in.readNBytes(SAMPLE), StandardCharsets.UTF_8);
    in.reset();
    return isBinary(sample) ? new OpaqueRows(in) : new TextRows(in);
  }

  /** Text may have control characters, or not be UTF-8. A sample with both is taken for binary. */
  private static boolean isBinary(String sample) {
    int malformed = sample.indexOf(0xfffd);
    // The sample may end within a character.
    return (sample.indexOf(0) >= 0 && sample.indexOf('\n') < 0)
        || (malformed >= 0
            && malformed < sample.length() - 1
            && sample.chars().anyMatch(next -> next < ' ' && !Character.isWhitespace(next)));
  }

  private static InputStream decompressed(Path file, long length, Configuration configuration)
      throws IOException {
    InputStream in = file.getFileSystem(configuration).open(file);
    if (length == 0) {
      return in;
    }
    if (file.getName().endsWith(".zst") || file.getName().endsWith(".zstd")) {
      // Hadoop's own codec may need a native library.
      return new ZstdInputStream(in);
    }
    CompressionCodec codec = new CompressionCodecFactory(configuration).getCodec(file);
    return codec == null ? in : codec.createInputStream(in);
  }
}
