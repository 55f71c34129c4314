package dev.heddle.comparison;

import dev.heddle.comparison.format.FileFormats;
import dev.heddle.comparison.format.RowReader;
import dev.heddle.comparison.row.MarkedRow;
import dev.heddle.comparison.row.RowBuilder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** A file's rows, each with its side's weight. After the last, it hands over the file's summary. */
final class FileScan implements Iterator<Tuple2<String, Long>> {
  private final WrittenFile file;
  private final Consumer<FileSummary> summaries;
  private final RowReader reader;
  private final RowBuilder builder;
  private final String header;
  private RowOrder order = RowOrder.EMPTY;
  private RowOrder roughOrder = RowOrder.EMPTY;
  private @Nullable String next;

  FileScan(WrittenFile file, Configuration configuration, Consumer<FileSummary> summaries) {
    this.file = file;
    this.summaries = summaries;
    this.builder = new RowBuilder(file.outputPath());
    try {
      this.reader = FileFormats.open(new Path(file.location()), file.length(), configuration);
      this.next = reader.next(builder.start(file.dataset())) ? builder.toString() : null;
      this.header = next != null && file.dataset().endsWith("/part-*.csv") ? next : "";
      finishAtTheEnd();
    } catch (IOException | RuntimeException e) {
      throw unreadable(file, e);
    }
  }

  @Override
  public boolean hasNext() {
    return next != null;
  }

  @Override
  public Tuple2<String, Long> next() {
    String row = next;
    if (row == null) {
      throw new NoSuchElementException();
    }
    order = order.then(row);
    roughOrder = roughOrder.then(MarkedRow.parse(row).rough());
    try {
      next = reader.next(builder.start(file.dataset())) ? builder.toString() : null;
      finishAtTheEnd();
    } catch (IOException | RuntimeException e) {
      throw unreadable(file, e);
    }
    return new Tuple2<>(row, file.side().weight);
  }

  private void finishAtTheEnd() throws IOException {
    if (next == null) {
      summaries.accept(new FileSummary(file, reader.schema(), header, order, roughOrder));
      reader.close();
    }
  }

  private static UncheckedIOException unreadable(WrittenFile file, Exception cause) {
    return new UncheckedIOException(
        "Cannot read " + file.location() + ": " + cause, new IOException(cause));
  }
}
