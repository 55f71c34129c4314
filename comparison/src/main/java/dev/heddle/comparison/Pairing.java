package dev.heddle.comparison;

import dev.heddle.comparison.row.FloatTolerance;
import dev.heddle.comparison.row.MarkedRow;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HexFormat;
import java.util.Iterator;
import org.apache.spark.Partitioner;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Pairs each row that has no exact copy on the other side with a row that is within the tolerance.
 * Rows arrive sorted by {@link #key}, so a row waits only until the positions of later rows are out
 * of its reach. The number of waiting rows is limited, which bounds time and memory. A row that is
 * pushed out counts as a difference, and no row is paired twice, so the outputs are never wrongly
 * found the same.
 */
final class Pairing {
  /** How many characters the waiting rows may hold in all. */
  private static final long ROOM = 8 << 20;

  /** What a short row is charged, so that at most 4,096 wait. */
  private static final long LEAST_CHARGE = 2048;

  private static final int POSITION_DIGITS = 16;

  private static final class Waiting {
    final String text;
    final MarkedRow row;
    final Side side;
    final double position;
    long count;

    Waiting(String text, long balance, FloatTolerance tolerance) {
      this.text = text;
      this.row = MarkedRow.parse(text);
      this.side = Side.ahead(balance);
      this.position = tolerance.position(row);
      this.count = Math.abs(balance);
    }

    long charge() {
      return Math.max(text.length(), LEAST_CHARGE);
    }
  }

  /** Sends all the rows of a shape to one task. */
  static final class ByShape extends Partitioner {
    private static final long serialVersionUID = 1;

    private final int partitions;

    ByShape(int partitions) {
      this.partitions = partitions;
    }

    @Override
    public int numPartitions() {
      return partitions;
    }

    @Override
    public int getPartition(@Nullable Object key) {
      String text = String.valueOf(key);
      return Math.floorMod(
          text.substring(0, text.length() - POSITION_DIGITS).hashCode(), partitions);
    }
  }

  private final FloatTolerance tolerance;
  private final Deque<Waiting> waiting = new ArrayDeque<>();
  private final Unpaired unpaired = new Unpaired();
  private long charged;

  private Pairing(FloatTolerance tolerance) {
    this.tolerance = tolerance;
  }

  /** Sorts by shape, and then by position. */
  static String key(String text, FloatTolerance tolerance) {
    MarkedRow row = MarkedRow.parse(text);
    long bits = Double.doubleToLongBits(tolerance.position(row));
    return row.shape() + HexFormat.of().toHexDigits(bits < 0 ? ~bits : bits ^ Long.MIN_VALUE);
  }

  /**
   * @param rows by key, each row with its balance
   */
  static Unpaired pair(
      Iterator<Tuple2<String, Tuple2<String, Long>>> rows, FloatTolerance tolerance) {
    Pairing pairing = new Pairing(tolerance);
    rows.forEachRemaining(row -> pairing.add(new Waiting(row._2()._1(), row._2()._2(), tolerance)));
    while (!pairing.waiting.isEmpty()) {
      pairing.giveUpOldest();
    }
    return pairing.unpaired;
  }

  private void add(Waiting next) {
    double earliest = next.position - tolerance.reach(next.row);
    while (!waiting.isEmpty()
        && (waiting.getFirst().position < earliest
            || !waiting.getFirst().row.shape().equals(next.row.shape()))) {
      giveUpOldest();
    }
    for (Iterator<Waiting> others = waiting.iterator(); next.count > 0 && others.hasNext(); ) {
      Waiting other = others.next();
      if (other.side != next.side && tolerance.matches(other.row, next.row)) {
        long pairs = Math.min(other.count, next.count);
        unpaired.tolerated += pairs;
        next.count -= pairs;
        other.count -= pairs;
        if (other.count == 0) {
          charged -= other.charge();
          others.remove();
        }
      }
    }
    if (next.count > 0) {
      while (!waiting.isEmpty() && charged + next.charge() > ROOM) {
        giveUpOldest();
      }
      waiting.add(next);
      charged += next.charge();
    }
  }

  private void giveUpOldest() {
    Waiting oldest = waiting.removeFirst();
    charged -= oldest.charge();
    unpaired.of(oldest.side).add(oldest.text, oldest.count);
  }
}
