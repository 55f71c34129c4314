package dev.heddle.programs.pipelines;

import java.io.Serializable;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.io.Text;
import scala.Tuple2;

/** Java's types of key. */
enum Kind implements KeyType {
  INTEGER,
  LONG,
  DOUBLE,
  STRING,
  DECIMAL,
  /** Only Kryo can write it. */
  TEXT,
  DATE,
  TUPLE,
  /** Spark's Kryo cannot write it. */
  RECORD,
  NULLABLE,
  COLLIDING_LONG,
  COLLIDING_STRING,
  /** Its hash codes collide too. */
  TAGGED,
  /** Lists of different classes are equal. */
  LIST,
  /** Scala's tuples take 1 and 1L for equal. */
  MIXED_TUPLE;

  private static final String[] PREFIXES = {"a long common prefix ", "é世 ", ""};

  /** The strings in this array have one hash code. */
  private static final String[] COLLISIONS = {"AaAa ", "AaBB ", "BBAa ", "BBBB "};

  record Point(long x, String label) implements Serializable {}

  /** A plain class whose {@code equals} ignores a field. */
  static final class Tagged implements Serializable {
    private static final long serialVersionUID = 1L;

    private final long number;
    private final int tag;

    Tagged(long number, int tag) {
      this.number = number;
      this.tag = tag;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Tagged tagged && tagged.number == number;
    }

    @Override
    public int hashCode() {
      return (int) (number < 400 ? number / 40 : number / 2);
    }

    @Override
    public String toString() {
      return number + "#" + tag;
    }
  }

  static Kind draw(Draws draws) {
    Kind unwritable = draws.kryo ? RECORD : TEXT;
    return draws.kryo && draws.oneIn(6)
        ? TEXT
        : draws.oneOf(Stream.of(values()).filter(kind -> kind != unwritable).toArray(Kind[]::new));
  }

  @Override
  public Object of(long number, int variant) {
    return switch (this) {
      case INTEGER -> (int) number - 20;
      case LONG -> (number - 20) << 31;
      case DOUBLE -> (number - 20) / 4.0;
      case STRING -> PREFIXES[(int) number % 3] + number;
      case DECIMAL -> BigDecimal.valueOf(number - 20, 2);
      case TEXT -> new Text((String) STRING.of(number));
      case DATE -> LocalDate.ofEpochDay(number - 20);
      case TUPLE -> new Tuple2<>(number / 3, "t" + number % 3);
      case RECORD -> new Point(number, "p" + number % 2);
      case NULLABLE -> number == 0 ? null : (Object) number;
      case COLLIDING_LONG -> number << 32 | (number ^ number / 8);
      case COLLIDING_STRING -> COLLISIONS[(int) number % 4] + number / 4;
      case TAGGED -> new Tagged(number, variant);
      case LIST -> {
        List<Long> list = variant % 2 == 0 ? new ArrayList<>() : new LinkedList<>();
        list.addAll(List.of(number, number % 5));
        yield list;
      }
      case MIXED_TUPLE ->
          new Tuple2<>(variant % 2 == 0 ? (Object) number : (Object) (int) number, "t");
    };
  }

  @Override
  public long number(Object value) {
    return switch (this) {
      case INTEGER -> (Integer) value + 20;
      case LONG -> ((Long) value >> 31) + 20;
      case DOUBLE -> (long) ((Double) value * 4) + 20;
      case STRING, TEXT -> lastWord(value.toString());
      case DECIMAL -> ((BigDecimal) value).unscaledValue().longValue() + 20;
      case DATE -> ((LocalDate) value).toEpochDay() + 20;
      case TUPLE ->
          (Long) ((Tuple2<?, ?>) value)._1() * 3
              + ((String) ((Tuple2<?, ?>) value)._2()).charAt(1)
              - '0';
      case RECORD -> ((Point) value).x();
      case NULLABLE -> value == null ? 0 : (Long) value;
      case COLLIDING_LONG -> (Long) value >> 32;
      case COLLIDING_STRING ->
          lastWord((String) value) * 4
              + List.of(COLLISIONS).indexOf(((String) value).substring(0, 5));
      case TAGGED -> ((Tagged) value).number;
      case LIST -> (Long) ((List<?>) value).get(0);
      case MIXED_TUPLE -> ((Number) ((Tuple2<?, ?>) value)._1()).longValue();
    };
  }

  private static long lastWord(String text) {
    return Long.parseLong(text, text.lastIndexOf(' ') + 1, text.length(), 10);
  }

  @Override
  public boolean hasVariants() {
    return this == TAGGED || this == LIST || this == MIXED_TUPLE;
  }
}
