package dev.heddle.dataflow.codec;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.UUID;

/** Direct encodings of the JDK's immutable values. */
final class ValueLayout implements Layout {
  enum Kind {
    BOOLEAN(Boolean.class),
    BYTE(Byte.class),
    SHORT(Short.class),
    CHARACTER(Character.class),
    FLOAT(Float.class),
    CLASS(Class.class),
    BIG_INTEGER(BigInteger.class),
    BIG_DECIMAL(BigDecimal.class),
    IDENTIFIER(UUID.class),
    INSTANT(Instant.class),
    DURATION(Duration.class),
    DATE(LocalDate.class),
    TIME(LocalTime.class),
    DATE_TIME(LocalDateTime.class),
    YEAR_MONTH(YearMonth.class),
    OFFSET_DATE_TIME(OffsetDateTime.class),
    ZONED_DATE_TIME(ZonedDateTime.class);

    final Class<?> type;

    Kind(Class<?> type) {
      this.type = type;
    }
  }

  private final Kind kind;

  ValueLayout(Kind kind) {
    this.kind = kind;
  }

  @Override
  public boolean hasIdentity() {
    return false;
  }

  @Override
  public void write(Object value, Encoder out) {
    switch (kind) {
      case BOOLEAN -> out.writeByte((Boolean) value ? 1 : 0);
      case BYTE, SHORT -> out.writeSigned(((Number) value).intValue());
      case CHARACTER -> out.writeUnsigned((Character) value);
      case FLOAT -> out.writeInt(Float.floatToRawIntBits((Float) value));
      case CLASS -> out.writeString(((Class<?>) value).getName());
      case BIG_INTEGER -> out.writeArray(((BigInteger) value).toByteArray());
      case BIG_DECIMAL -> writeDecimal((BigDecimal) value, out);
      case IDENTIFIER -> {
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
      case DATE -> writeDate((LocalDate) value, out);
      case TIME -> out.writeUnsigned(((LocalTime) value).toNanoOfDay());
      case DATE_TIME -> writeDateTime((LocalDateTime) value, out);
      case YEAR_MONTH -> writeDate(((YearMonth) value).atDay(1), out);
      case OFFSET_DATE_TIME -> {
        writeDateTime(((OffsetDateTime) value).toLocalDateTime(), out);
        out.writeSigned(((OffsetDateTime) value).getOffset().getTotalSeconds());
      }
      case ZONED_DATE_TIME -> {
        ZonedDateTime time = (ZonedDateTime) value;
        writeDateTime(time.toLocalDateTime(), out);
        out.writeSigned(time.getOffset().getTotalSeconds());
        out.writeString(time.getZone().getId());
      }
    }
  }

  @Override
  public Object read(Decoder in) {
    return switch (kind) {
      case BOOLEAN -> Boolean.valueOf(in.readByte() != 0);
      case BYTE -> Byte.valueOf((byte) in.readSigned());
      case SHORT -> Short.valueOf((short) in.readSigned());
      case CHARACTER -> Character.valueOf((char) in.readUnsigned());
      case FLOAT -> Float.valueOf(Float.intBitsToFloat(in.readInt()));
      case CLASS -> in.loadClass(in.readString());
      case BIG_INTEGER -> new BigInteger(in.readArray());
      case BIG_DECIMAL -> readDecimal(in);
      case IDENTIFIER -> new UUID(in.readLong(), in.readLong());
      case INSTANT -> Instant.ofEpochSecond(in.readSigned(), in.readUnsigned());
      case DURATION -> Duration.ofSeconds(in.readSigned(), in.readUnsigned());
      case DATE -> readDate(in);
      case TIME -> LocalTime.ofNanoOfDay(in.readUnsigned());
      case DATE_TIME -> readDateTime(in);
      case YEAR_MONTH -> YearMonth.from(readDate(in));
      case OFFSET_DATE_TIME -> OffsetDateTime.of(readDateTime(in), readOffset(in));
      case ZONED_DATE_TIME ->
          ZonedDateTime.ofInstant(readDateTime(in), readOffset(in), ZoneId.of(in.readString()));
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
    return (header & 1) == 0
        ? BigDecimal.valueOf(in.readSigned(), scale)
        : new BigDecimal(new BigInteger(in.readArray()), scale);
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
