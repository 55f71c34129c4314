package dev.heddle.comparison.row;

import dev.heddle.comparison.row.MarkedRow.Inexact;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.SplittableRandom;

/**
 * How far the floating-point numbers of two rows may differ.
 *
 * @param ofDoubles a fraction of the larger number
 * @param ofFloats the same for numbers of 32 bits
 * @param absolute a difference that is allowed at any size
 */
public record FloatTolerance(double ofDoubles, double ofFloats, double absolute)
    implements Serializable {
  /** More than the rounding error of a position. */
  private static final double FINEST_STEP = 1e-10;

  private static final double ROUNDING = 1e-9;
  private static final double LARGE = 1e7;
  private static final int FEW_DIGITS = 13;

  public boolean matches(MarkedRow left, MarkedRow right) {
    for (int index = 0; index < Math.min(left.numbers().size(), right.numbers().size()); index++) {
      if (!matches(left.numbers().get(index), right.numbers().get(index))) {
        return false;
      }
    }
    return left.shape().equals(right.shape());
  }

  private boolean matches(Inexact left, Inexact right) {
    if (left.value() == right.value()) {
      // Rounding does not turn 1.10 into 1.1, but the order of a sum decides the sign of a zero.
      return left.text().replace("-0.", "0.").equals(right.text().replace("-0.", "0."));
    }
    double larger = Math.max(Math.abs(left.value()), Math.abs(right.value()));
    return Math.abs(left.value() - right.value()) <= Math.max(absolute, relative(left) * larger)
        && !(looksExact(left) && looksExact(right));
  }

  /**
   * Whole numbers, and those with few digits, are counts, ids, amounts or times, since a rounding
   * error leaves many digits. A wider tolerance is meant for small numbers that a job has rounded.
   */
  private boolean looksExact(Inexact number) {
    double size = Math.abs(number.value());
    if (size >= (number.single() ? 0x1p24 : 0x1p53)) {
      return false;
    }
    boolean widened = absolute > 0 || relative(number) > ROUNDING;
    return size == Math.rint(size)
        || ((size >= LARGE || !widened) && new BigDecimal(number.text()).precision() <= FEW_DIGITS);
  }

  /**
   * Places a row on a line, where rows that match are at most {@link #reach} apart and others are
   * seldom that close. It is a sum of the numbers' logarithms, with a fixed random weight for each.
   */
  public double position(MarkedRow row) {
    SplittableRandom weights = new SplittableRandom(0);
    double position = 0;
    for (Inexact number : row.numbers()) {
      // Below this size the absolute tolerance is the wider one, and the scale turns linear.
      double knee = Math.max(absolute / step(number), Double.MIN_NORMAL);
      double scaled = Math.log(Math.abs(number.value()) + knee) - Math.log(knee);
      position += weights.nextDouble(0.5, 1) * Math.copySign(scaled, number.value());
    }
    return position;
  }

  public double reach(MarkedRow row) {
    double reach = 0;
    for (Inexact number : row.numbers()) {
      reach += step(number) / (1 - step(number)) + FINEST_STEP;
    }
    return reach;
  }

  private double step(Inexact number) {
    return Math.max(relative(number), FINEST_STEP);
  }

  private double relative(Inexact number) {
    return number.single() ? ofFloats : ofDoubles;
  }
}
