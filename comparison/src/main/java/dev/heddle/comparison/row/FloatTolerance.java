package dev.heddle.comparison.row;

import dev.heddle.comparison.row.MarkedRow.Inexact;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.SplittableRandom;

/**
 * How far the floating-point numbers of two rows may differ.
 *
 * @param ofDoubles the difference allowed between doubles, as a fraction of the larger
 * @param ofFloats the same fraction for floats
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
      // The texts must match too, since rounding never turns 1.10 into 1.1. The sign of a zero may
      // differ, since the order of a sum decides it.
      return left.text().replace("-0.", "0.").equals(right.text().replace("-0.", "0."));
    }
    double larger = Math.max(Math.abs(left.value()), Math.abs(right.value()));
    return Math.abs(left.value() - right.value()) <= Math.max(absolute, relative(left) * larger)
        && !(looksExact(left) && looksExact(right));
  }

  /**
   * Whether a number must match exactly. A rounding error leaves many digits, so whole numbers and
   * those with few digits are taken for counts, ids, amounts or times. If the user has widened the
   * tolerance, it does apply to small numbers with few digits, which a job may have rounded.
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
   * Maps a row to one number, so that rows which match are at most {@link #reach} apart and others
   * are seldom that close. It is a sum of the logarithms of the row's numbers, with a fixed random
   * weight for each.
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
