package dev.heddle.programs;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import scala.Tuple2;

/** A type of key or value. Each stands for a number, so that any operator applies to any type. */
enum Kind {
  INTEGER,
  LONG,
  DOUBLE,
  STRING,
  TUPLE,
  LIST,
  RECORD,
  COLLIDING,
  NULLABLE;

  record Point(long x, String label) implements Serializable {}

  /** A plain class whose hash codes are nearly all the same. */
  static final class Colliding implements Serializable {
    private static final long serialVersionUID = 1L;

    private final long number;

    Colliding(long number) {
      this.number = number;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Colliding colliding && colliding.number == number;
    }

    @Override
    public int hashCode() {
      return (int) (number / 40);
    }

    @Override
    public String toString() {
      return "c" + number;
    }
  }

  /** Takes a number from 0 to 999,999. */
  Object of(long number) {
    return switch (this) {
      case INTEGER -> (int) number - 20;
      case LONG -> (number - 20) << 31;
      case DOUBLE -> (number - 20) / 4.0;
      case STRING ->
          (number % 3 == 0 ? "a long common prefix " : number % 3 == 1 ? "é世" : "") + number;
      case TUPLE -> new Tuple2<>(number / 3, "t" + number % 3);
      case LIST -> new ArrayList<>(List.of(number, number % 5));
      case RECORD -> new Point(number, "p" + number % 2);
      case COLLIDING -> new Colliding(number);
      case NULLABLE -> number == 0 ? null : (Object) number;
    };
  }

  long number(Object value) {
    return switch (this) {
      case INTEGER -> (Integer) value + 20;
      case LONG -> ((Long) value >> 31) + 20;
      case DOUBLE -> (long) ((Double) value * 4) + 20;
      case STRING -> Long.parseLong(((String) value).replaceAll("\\D", ""));
      case TUPLE ->
          (Long) ((Tuple2<?, ?>) value)._1() * 3
              + ((String) ((Tuple2<?, ?>) value)._2()).charAt(1)
              - '0';
      case LIST -> (Long) ((List<?>) value).get(0);
      case RECORD -> ((Point) value).x();
      case COLLIDING -> ((Colliding) value).number;
      case NULLABLE -> value == null ? 0 : (Long) value;
    };
  }

  boolean isComparable() {
    return compareTo(STRING) <= 0;
  }
}
