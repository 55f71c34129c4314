package dev.heddle.comparison.format;

import dev.heddle.comparison.row.RowBuilder;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.util.LineReader;

/** Lines. A carriage return is part of its line. */
public final class TextRows implements RowReader {
  private final LineReader lines;
  private final Text line = new Text();

  public TextRows(InputStream in) {
    this.lines = new LineReader(in, new byte[] {'\n'});
  }

  @Override
  public String schema() {
    return "text";
  }

  @Override
  public boolean next(RowBuilder row) throws IOException {
    if (lines.readLine(line) == 0) {
      return false;
    }
    row.text(line.getBytes(), line.getLength(), false);
    return true;
  }

  @Override
  public void close() throws IOException {
    lines.close();
  }
}
