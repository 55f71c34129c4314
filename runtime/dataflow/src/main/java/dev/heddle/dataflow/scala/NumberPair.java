package dev.heddle.dataflow.scala;

import org.jspecify.annotations.Nullable;
import scala.Tuple2;
import scala.Tuple2$mcDD$sp;
import scala.Tuple2$mcDI$sp;
import scala.Tuple2$mcDJ$sp;
import scala.Tuple2$mcID$sp;
import scala.Tuple2$mcII$sp;
import scala.Tuple2$mcIJ$sp;
import scala.Tuple2$mcJD$sp;
import scala.Tuple2$mcJI$sp;
import scala.Tuple2$mcJJ$sp;

/**
 * The classes in which Scala keeps two numbers unboxed. A {@code long} stands for each half: a
 * whole number itself, or the bits of a {@code double}.
 */
public enum NumberPair {
  INT_INT(Tuple2$mcII$sp.class, int.class, int.class),
  INT_LONG(Tuple2$mcIJ$sp.class, int.class, long.class),
  INT_DOUBLE(Tuple2$mcID$sp.class, int.class, double.class),
  LONG_INT(Tuple2$mcJI$sp.class, long.class, int.class),
  LONG_LONG(Tuple2$mcJJ$sp.class, long.class, long.class),
  LONG_DOUBLE(Tuple2$mcJD$sp.class, long.class, double.class),
  DOUBLE_INT(Tuple2$mcDI$sp.class, double.class, int.class),
  DOUBLE_LONG(Tuple2$mcDJ$sp.class, double.class, long.class),
  DOUBLE_DOUBLE(Tuple2$mcDD$sp.class, double.class, double.class);

  private static final NumberPair[] ALL = values();

  private final Class<?> type;
  private final Class<?> firstType;
  private final Class<?> secondType;

  NumberPair(Class<?> type, Class<?> firstType, Class<?> secondType) {
    this.type = type;
    this.firstType = firstType;
    this.secondType = secondType;
  }

  public static @Nullable NumberPair ofClass(Class<?> type) {
    for (NumberPair form : ALL) {
      if (form.type == type) {
        return form;
      }
    }
    return null;
  }

  public Class<?> type() {
    return type;
  }

  public boolean isFirstDouble() {
    return firstType == double.class;
  }

  public boolean isSecondDouble() {
    return secondType == double.class;
  }

  public long first(Tuple2<?, ?> pair) {
    if (firstType == int.class) {
      return pair._1$mcI$sp();
    }
    return isFirstDouble() ? Double.doubleToRawLongBits(pair._1$mcD$sp()) : pair._1$mcJ$sp();
  }

  public long second(Tuple2<?, ?> pair) {
    if (secondType == int.class) {
      return pair._2$mcI$sp();
    }
    return isSecondDouble() ? Double.doubleToRawLongBits(pair._2$mcD$sp()) : pair._2$mcJ$sp();
  }

  public Tuple2<?, ?> make(long first, long second) {
    return switch (this) {
      case INT_INT -> new Tuple2$mcII$sp((int) first, (int) second);
      case INT_LONG -> new Tuple2$mcIJ$sp((int) first, second);
      case INT_DOUBLE -> new Tuple2$mcID$sp((int) first, real(second));
      case LONG_INT -> new Tuple2$mcJI$sp(first, (int) second);
      case LONG_LONG -> new Tuple2$mcJJ$sp(first, second);
      case LONG_DOUBLE -> new Tuple2$mcJD$sp(first, real(second));
      case DOUBLE_INT -> new Tuple2$mcDI$sp(real(first), (int) second);
      case DOUBLE_LONG -> new Tuple2$mcDJ$sp(real(first), second);
      case DOUBLE_DOUBLE -> new Tuple2$mcDD$sp(real(first), real(second));
    };
  }

  private static double real(long bits) {
    return Double.longBitsToDouble(bits);
  }
}
