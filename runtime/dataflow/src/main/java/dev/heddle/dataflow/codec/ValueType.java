package dev.heddle.dataflow.codec;

import dev.heddle.dataflow.aggregate.Group;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Date;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * The one table of what is known about the common types of record: how each is encoded, how large
 * it is, whether it can change, and what number can stand for it in a sort or a table. A row is for
 * exactly its class, and never a subclass. Checkpoints hold the tags, so none may change.
 */
public enum ValueType {
  STRING(Tags.STRING, String.class, Nature.CONSTANT, 0, Prefix.CHARACTERS),
  LONG(Tags.LONG, Long.class, Nature.CONSTANT, 24, Prefix.EXACT),
  INTEGER(Tags.INTEGER, Integer.class, Nature.CONSTANT, 16, Prefix.EXACT),
  DOUBLE(Tags.DOUBLE, Double.class, Nature.CONSTANT, 24, Prefix.EXACT),
  BOOLEAN(10, Boolean.class, Nature.CONSTANT, 16, Prefix.NONE),
  BYTE(11, Byte.class, Nature.CONSTANT, 16, Prefix.EXACT),
  SHORT(12, Short.class, Nature.CONSTANT, 16, Prefix.EXACT),
  CHARACTER(13, Character.class, Nature.CONSTANT, 16, Prefix.NONE),
  FLOAT(14, Float.class, Nature.CONSTANT, 16, Prefix.EXACT),
  CLASS(15, Class.class),
  BIG_INTEGER(16, BigInteger.class, Nature.CONSTANT, 0, Prefix.NONE),
  BIG_DECIMAL(17, BigDecimal.class, Nature.CONSTANT, 0, Prefix.NONE),
  UUID(18, java.util.UUID.class, Nature.CONSTANT, 32, Prefix.NONE),
  INSTANT(19, Instant.class, Nature.CONSTANT, 24, Prefix.COARSE),
  DURATION(20, Duration.class, Nature.CONSTANT, 24, Prefix.NONE),
  LOCAL_DATE(21, LocalDate.class, Nature.CONSTANT, 24, Prefix.EXACT),
  LOCAL_TIME(22, LocalTime.class, Nature.CONSTANT, 24, Prefix.NONE),
  LOCAL_DATE_TIME(23, LocalDateTime.class, Nature.CONSTANT, 72, Prefix.COARSE),
  YEAR_MONTH(24, YearMonth.class, Nature.CONSTANT, 24, Prefix.NONE),
  OFFSET_DATE_TIME(25, OffsetDateTime.class, Nature.CONSTANT, 96, Prefix.NONE),
  MATH_CONTEXT(57, MathContext.class, Nature.VARIABLE, 24, Prefix.NONE),
  BYTES(27, byte[].class),
  BOOLEANS(28, boolean[].class),
  CHARS(29, char[].class),
  SHORTS(30, short[].class),
  INTS(31, int[].class),
  LONGS(32, long[].class),
  FLOATS(33, float[].class),
  DOUBLES(34, double[].class),
  DATE(37, Date.class),
  SQL_DATE(38, java.sql.Date.class),
  TIMESTAMP(39, java.sql.Timestamp.class),
  PAIR(Tags.PAIR, Tuple2.class, Nature.CONTAINER, 0, Prefix.NONE),
  ARRAY_LIST(40, ArrayList.class, Nature.CONTAINER, 0, Prefix.NONE),
  HASH_SET(43, HashSet.class, Nature.CONTAINER, 0, Prefix.NONE),
  LINKED_HASH_SET(44, LinkedHashSet.class, Nature.CONTAINER, 0, Prefix.NONE),
  HASH_MAP(49, HashMap.class, Nature.CONTAINER, 0, Prefix.NONE),
  GROUP(58, Group.class, Nature.CONTAINER, 0, Prefix.NONE),
  LINKED_HASH_MAP(50, LinkedHashMap.class, Nature.CONTAINER, 0, Prefix.NONE);

  enum Nature {
    /** It cannot change, and hashes alike in every JVM. */
    CONSTANT,
    /** It can change or hashes by identity, but holds no other record. */
    VARIABLE,
    /** It holds other records. */
    CONTAINER
  }

  /** What a 64-bit prefix says about the natural order of two values. */
  public enum Prefix {
    NONE,
    /** Values whose {@link #sortPrefix} is equal must still be compared. */
    COARSE,
    EXACT,
    /** The prefix is a string's first characters, and ties go on to the next few. */
    CHARACTERS
  }

  /** What {@link #pack} gives for a value of another type, or one that does not fit. */
  public static final long UNPACKED = Long.MIN_VALUE;

  private static final int PACKED_SCALES = 32;
  private static final int PACKED_DIGITS = 17;

  private static final IdentityHashMap<Class<?>, ValueType> BY_CLASS = new IdentityHashMap<>(64);
  private static final @Nullable ValueType[] BY_TAG = new ValueType[256];

  static {
    for (ValueType row : values()) {
      BY_CLASS.put(row.type, row);
      BY_TAG[row.tag] = row;
    }
  }

  final byte tag;
  final Class<?> type;
  final Nature nature;
  private final int heapBytes;
  private final Prefix prefix;

  ValueType(int tag, Class<?> type) {
    this(tag, type, Nature.VARIABLE, 0, Prefix.NONE);
  }

  ValueType(int tag, Class<?> type, Nature nature, int heapBytes, Prefix prefix) {
    this.tag = (byte) tag;
    this.type = type;
    this.nature = nature;
    this.heapBytes = heapBytes;
    this.prefix = prefix;
  }

  public static @Nullable ValueType of(@Nullable Object value) {
    if (value instanceof String) {
      return STRING;
    }
    if (value instanceof Long) {
      return LONG;
    }
    if (value instanceof Integer) {
      return INTEGER;
    }
    if (value instanceof Double) {
      return DOUBLE;
    }
    return value == null ? null : ofClass(value.getClass());
  }

  public static @Nullable ValueType ofClass(Class<?> type) {
    return BY_CLASS.get(type);
  }

  static @Nullable ValueType ofTag(byte tag) {
    return BY_TAG[tag & 0xff];
  }

  /** Whether no value can change, and each hashes alike in every JVM. */
  public boolean isConstant() {
    return nature == Nature.CONSTANT;
  }

  /** The heap that each value takes with all that it holds, or 0 if it must be measured. */
  public int heapBytes() {
    return heapBytes;
  }

  public Prefix prefix() {
    return prefix;
  }

  /** A number whose signed order never contradicts the order of the values. */
  public long sortPrefix(Object value) {
    return switch (this) {
      case LONG, INTEGER, SHORT, BYTE -> ((Number) value).longValue();
      case DOUBLE, FLOAT -> {
        long bits = Double.doubleToLongBits(((Number) value).doubleValue());
        yield bits ^ ((bits >> 63) >>> 1);
      }
      case LOCAL_DATE -> ((LocalDate) value).toEpochDay();
      case INSTANT -> ((Instant) value).getEpochSecond();
      case LOCAL_DATE_TIME -> ((LocalDateTime) value).toEpochSecond(ZoneOffset.UTC);
      default -> 0;
    };
  }

  /** Packs a small decimal or a date into a number. Equal numbers mean equal values. */
  public long pack(@Nullable Object value) {
    if (value == null || value.getClass() != type) {
      return UNPACKED;
    }
    return switch (this) {
      case BIG_DECIMAL -> packDecimal((BigDecimal) value);
      case LOCAL_DATE -> ((LocalDate) value).toEpochDay();
      case YEAR_MONTH ->
          ((YearMonth) value).getYear() * 12L + ((YearMonth) value).getMonthValue() - 1;
      default -> UNPACKED;
    };
  }

  private static long packDecimal(BigDecimal number) {
    int scale = number.scale();
    return scale >= 0 && scale < PACKED_SCALES && number.precision() <= PACKED_DIGITS
        ? number.scaleByPowerOfTen(scale).longValue() * PACKED_SCALES + scale
        : UNPACKED;
  }

  public Object unpack(long number) {
    return switch (this) {
      case BIG_DECIMAL ->
          BigDecimal.valueOf(
              Math.floorDiv(number, PACKED_SCALES), Math.floorMod(number, PACKED_SCALES));
      case LOCAL_DATE -> LocalDate.ofEpochDay(number);
      case YEAR_MONTH ->
          YearMonth.of((int) Math.floorDiv(number, 12), Math.floorMod(number, 12) + 1);
      default -> throw new IllegalStateException(this + " is never packed");
    };
  }
}
