package dev.heddle.comparison;

import dev.heddle.comparison.row.MarkedRow;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;

/** The rows that one side has and the other lacks: how many there are, and the first few. */
final class Surplus implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int SHOWN = 10;

  private final TreeMap<String, Long> first = new TreeMap<>();
  private long rows;

  void add(String row, long count) {
    rows += count;
    keep(row, count);
  }

  void addAll(Surplus other) {
    rows += other.rows;
    other.first.forEach(this::keep);
  }

  private void keep(String row, long count) {
    first.merge(row, count, Long::sum);
    if (first.size() > SHOWN) {
      first.pollLastEntry();
    }
  }

  long rows() {
    return rows;
  }

  /** The first row, or an empty text if there is none. */
  String firstRow() {
    return first.isEmpty() ? "" : first.firstKey();
  }

  /** Nothing if there are no such rows. */
  List<String> describe(String heading) {
    List<String> lines = new ArrayList<>();
    if (rows > 0) {
      lines.add(String.format(Locale.ROOT, "%s: %,d", heading, rows));
      first.forEach(
          (row, count) ->
              lines.add("  " + MarkedRow.show(row) + (count > 1 ? "  (" + count + " times)" : "")));
    }
    return lines;
  }
}
