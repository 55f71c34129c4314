package dev.heddle.comparison;

import java.io.Serializable;

/**
 * What reading a file showed.
 *
 * @param header the first row of a CSV file, and otherwise empty
 * @param roughOrder the order of the rows with their floating-point numbers rounded
 */
record FileSummary(
    WrittenFile file, String schema, String header, RowOrder order, RowOrder roughOrder)
    implements Serializable {

  long rows() {
    return order.rows();
  }
}
