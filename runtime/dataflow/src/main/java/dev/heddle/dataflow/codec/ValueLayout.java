package dev.heddle.dataflow.codec;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.Date;
import java.util.UUID;

/** The encodings of the {@link ValueType}s that hold no other record. */
record ValueLayout(ValueType type) implements Layout {
  @Override
  public void write(Object value, Encoder out) {
    switch (type) {
      case STRING -> out.writeString((String) value);
      case DOUBLE -> out.writeLong(Double.doubleToRawLongBits((Double) value));
      case BOOLEAN -> out.writeByte((Boolean) value ? 1 : 0);
      case LONG, INTEGER, SHORT, BYTE -> out.writeSigned(((Number) value).longValue());
      case CHARACTER -> out.writeUnsigned((Character) value);
      case FLOAT -> out.writeInt(Float.floatToRawIntBits((Float) value));
      case CLASS -> out.writeString(Reflection.nameOf((Class<?>) value));
      case BIG_INTEGER -> out.writeArray(((BigInteger) value).toByteArray());
      case BIG_DECIMAL -> writeDecimal((BigDecimal) value, out);
      case MATH_CONTEXT -> {
        out.writeUnsigned(((MathContext) value).getPrecision());
        out.writeByte(((MathContext) value).getRoundingMode().ordinal());
      }
      case UUID -> {
        out.writeLong(((UUID) value).getMostSignificantBits());
        out.writeLong(((UUID) value).getLeastSignificantBits());
      }
      case INSTANT -> {
        out.writeSigned(((Instant) value).getEpochSecond());
        out.writeUnsigned(((Instant) value).getNano());
      }
      case DURATION -> {
        out.writeSigned(((Duration) value).getSeconds());
        out.writeUnsigned(((Duration) value).getNano());
      }
      case LOCAL_DATE -> writeDate((LocalDate) value, out);
      case LOCAL_TIME -> out.writeUnsigned(((LocalTime) value).toNanoOfDay());
      case LOCAL_DATE_TIME -> writeDateTime((LocalDateTime) value, out);
      case YEAR_MONTH -> writeDate(((YearMonth) value).atDay(1), out);
      case OFFSET_DATE_TIME -> {
        writeDateTime(((OffsetDateTime) value).toLocalDateTime(), out);
        out.writeSigned(((OffsetDateTime) value).getOffset().getTotalSeconds());
      }
      case DATE, SQL_DATE -> out.writeSigned(((Date) value).getTime());
      case TIMESTAMP -> {
        out.writeSigned(((java.sql.Timestamp) value).getTime());
        out.writeUnsigned(((java.sql.Timestamp) value).getNanos());
      }
      default -> PrimitiveArrays.write(type, value, out);
    }
  }

  @Override
  public Object read(Decoder in) {
    return in.remembered(readUnnumbered(type, in));
  }

  static Object readUnnumbered(ValueType type, Decoder in) {
    return switch (type) {
      case STRING -> in.readString();
      case LONG -> Long.valueOf(in.readSigned());
      case INTEGER -> Integer.valueOf((int) in.readSigned());
      case DOUBLE -> Double.valueOf(Double.longBitsToDouble(in.readLong()));
      case BOOLEAN -> Boolean.valueOf(in.readByte() != 0);
      case BYTE -> Byte.valueOf((byte) in.readSigned());
      case SHORT -> Short.valueOf((short) in.readSigned());
      case CHARACTER -> Character.valueOf((char) in.readUnsigned());
      case FLOAT -> Float.valueOf(Float.intBitsToFloat(in.readInt()));
      case CLASS -> in.loadClass(in.readString());
      case BIG_INTEGER -> new BigInteger(in.readArray());
      case BIG_DECIMAL -> readDecimal(in);
      case MATH_CONTEXT -> new MathContext(in.readLength(), RoundingMode.valueOf(in.readByte()));
      case UUID -> new UUID(in.readLong(), in.readLong());
      case INSTANT -> Instant.ofEpochSecond(in.readSigned(), in.readUnsigned());
      case DURATION -> Duration.ofSeconds(in.readSigned(), in.readUnsigned());
      case LOCAL_DATE -> readDate(in);
      case LOCAL_TIME -> LocalTime.ofNanoOfDay(in.readUnsigned());
      case LOCAL_DATE_TIME -> readDateTime(in);
      case YEAR_MONTH -> YearMonth.from(readDate(in));
      case OFFSET_DATE_TIME -> OffsetDateTime.of(readDateTime(in), readOffset(in));
      case DATE -> new Date(in.readSigned());
      case SQL_DATE -> new java.sql.Date(in.readSigned());
      case TIMESTAMP -> {
        java.sql.Timestamp time = new java.sql.Timestamp(in.readSigned());
        time.setNanos(in.readLength());
        yield time;
      }
      default -> PrimitiveArrays.read(type, in);
    };
  }

  private static void writeDecimal(BigDecimal number, Encoder out) {
    BigInteger digits = number.unscaledValue();
    boolean small = digits.bitLength() < Long.SIZE;
    out.writeSigned((long) number.scale() << 1 | (small ? 0 : 1));
    if (small) {
      out.writeSigned(digits.longValue());
    } else {
      out.writeArray(digits.toByteArray());
    }
  }

  private static BigDecimal readDecimal(Decoder in) {
    long header = in.readSigned();
    int scale = (int) (header >> 1);
    if ((header & 1) != 0) {
      return new BigDecimal(new BigInteger(in.readArray()), scale);
    }
    long digits = in.readSigned();
    // For 0 to 10, valueOf may give a cached instance where the writer had distinct objects.
    return digits >= 0 && digits <= 10
        ? new BigDecimal(BigInteger.valueOf(digits), scale)
        : BigDecimal.valueOf(digits, scale);
  }

  private static void writeDate(LocalDate date, Encoder out) {
    out.writeSigned((long) date.getYear() << 9 | date.getMonthValue() << 5 | date.getDayOfMonth());
  }

  private static LocalDate readDate(Decoder in) {
    long packed = in.readSigned();
    return LocalDate.of((int) (packed >> 9), (int) (packed >> 5) & 15, (int) packed & 31);
  }

  private static void writeDateTime(LocalDateTime time, Encoder out) {
    writeDate(time.toLocalDate(), out);
    out.writeUnsigned(time.toLocalTime().toNanoOfDay());
  }

  private static LocalDateTime readDateTime(Decoder in) {
    return LocalDateTime.of(readDate(in), LocalTime.ofNanoOfDay(in.readUnsigned()));
  }

  private static ZoneOffset readOffset(Decoder in) {
    return ZoneOffset.ofTotalSeconds((int) in.readSigned());
  }
}
