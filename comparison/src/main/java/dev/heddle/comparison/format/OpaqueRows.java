package dev.heddle.comparison.format;

import dev.heddle.comparison.row.RowBuilder;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.codec.digest.DigestUtils;

/** A file of an unknown format is one row, which only a file with the same bytes matches. */
final class OpaqueRows implements RowReader {
  private final InputStream in;
  private boolean ended;

  OpaqueRows(InputStream in) {
    this.in = in;
  }

  @Override
  public String schema() {
    return FileFormats.UNKNOWN;
  }

  @Override
  public boolean next(RowBuilder row) throws IOException {
    if (ended) {
      return false;
    }
    ended = true;
    row.plain("a file of an unknown format, with the SHA-256 " + DigestUtils.sha256Hex(in));
    return true;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
