package dev.heddle.comparison.format;

import dev.heddle.comparison.row.RowBuilder;
import java.io.Closeable;
import java.io.IOException;

/** The rows of one file. */
public interface RowReader extends Closeable {
  /** The file's format, and its schema if it has one. */
  String schema();

  /** Adds the next row's content to {@code row}, or returns false at the end. */
  boolean next(RowBuilder row) throws IOException;
}
