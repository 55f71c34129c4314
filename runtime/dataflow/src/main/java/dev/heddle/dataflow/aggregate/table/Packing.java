package dev.heddle.dataflow.aggregate.table;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.YearMonth;
import org.jspecify.annotations.Nullable;

/** Stands a number in for a small immutable value. Two numbers are equal only if the values are. */
enum Packing {
  DECIMAL {
    @Override
    long pack(@Nullable Object value) {
      return value instanceof BigDecimal number
              && number.getClass() == BigDecimal.class
              && number.scale() >= 0
              && number.scale() < SCALES
              && number.precision() <= DIGITS
          ? number.scaleByPowerOfTen(number.scale()).longValue() * SCALES + number.scale()
          : NONE;
    }

    @Override
    Object unpack(long number) {
      return BigDecimal.valueOf(Math.floorDiv(number, SCALES), Math.floorMod(number, SCALES));
    }
  },
  DATE {
    @Override
    long pack(@Nullable Object value) {
      return value instanceof LocalDate date ? date.toEpochDay() : NONE;
    }

    @Override
    Object unpack(long number) {
      return LocalDate.ofEpochDay(number);
    }
  },
  MONTH {
    @Override
    long pack(@Nullable Object value) {
      return value instanceof YearMonth month
          ? month.getYear() * 12L + month.getMonthValue() - 1
          : NONE;
    }

    @Override
    Object unpack(long number) {
      return YearMonth.of((int) Math.floorDiv(number, 12), Math.floorMod(number, 12) + 1);
    }
  };

  /** For a value of another type, or one that does not fit. */
  static final long NONE = Long.MIN_VALUE;

  private static final int SCALES = 32;
  private static final int DIGITS = 17;

  abstract long pack(@Nullable Object value);

  abstract Object unpack(long number);

  /** The packing that takes all the values, if there is one. */
  static @Nullable Packing ofAll(@Nullable Object[] values) {
    for (Packing packing : values()) {
      int packed = 0;
      while (packed < values.length && packing.pack(values[packed]) != NONE) {
        packed++;
      }
      if (packed == values.length) {
        return packing;
      }
    }
    return null;
  }
}
