package dev.heddle.comparison;

import dev.heddle.comparison.row.MarkedRow;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** What is left when the rows of the two sides have been paired. */
final class Unpaired implements Serializable {
  private static final long serialVersionUID = 1;

  private final Surplus ofSpark = new Surplus();
  private final Surplus ofHeddle = new Surplus();

  /** The pairs that needed the tolerance. */
  long tolerated;

  Surplus of(Side side) {
    return side == Side.SPARK ? ofSpark : ofHeddle;
  }

  Unpaired addAll(Unpaired other) {
    ofSpark.addAll(other.ofSpark);
    ofHeddle.addAll(other.ofHeddle);
    tolerated += other.tolerated;
    return this;
  }

  boolean isEmpty() {
    return ofSpark.rows() == 0 && ofHeddle.rows() == 0;
  }

  List<String> describe(String things) {
    List<String> lines = new ArrayList<>();
    for (Side side : Side.values()) {
      lines.addAll(of(side).describe(things + " only on " + side.title));
    }
    String left = MarkedRow.showBeside(ofSpark.firstRow(), ofHeddle.firstRow());
    if (!left.equals(MarkedRow.show(ofSpark.firstRow()))) {
      lines.add("Where the first of each differ:");
      lines.add("  Spark:  " + left);
      lines.add("  Heddle: " + MarkedRow.showBeside(ofHeddle.firstRow(), ofSpark.firstRow()));
    }
    return lines;
  }
}
