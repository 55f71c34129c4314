package dev.heddle.dataflow.codec;

import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.Date;

/** Direct encodings of primitive arrays and the JDK's other mutable values that hold no objects. */
final class MutableValueLayout implements Layout {
  enum Kind {
    BYTES(byte[].class),
    BOOLEANS(boolean[].class),
    CHARS(char[].class),
    SHORTS(short[].class),
    INTS(int[].class),
    LONGS(long[].class),
    FLOATS(float[].class),
    DOUBLES(double[].class),
    BITS(BitSet.class),
    BUILDER(StringBuilder.class),
    DATE(Date.class),
    SQL_DATE(java.sql.Date.class),
    TIMESTAMP(java.sql.Timestamp.class);

    final Class<?> type;

    Kind(Class<?> type) {
      this.type = type;
    }
  }

  private final Kind kind;

  MutableValueLayout(Kind kind) {
    this.kind = kind;
  }

  @Override
  public void write(Object value, Encoder out) {
    switch (kind) {
      case BYTES -> out.writeArray((byte[]) value);
      case BOOLEANS -> {
        ByteBuffer space = claim(value, 1, out);
        for (boolean flag : (boolean[]) value) {
          space.put((byte) (flag ? 1 : 0));
        }
      }
      case CHARS -> claim(value, Character.BYTES, out).asCharBuffer().put((char[]) value);
      case SHORTS -> claim(value, Short.BYTES, out).asShortBuffer().put((short[]) value);
      case INTS -> claim(value, Integer.BYTES, out).asIntBuffer().put((int[]) value);
      case LONGS -> claim(value, Long.BYTES, out).asLongBuffer().put((long[]) value);
      case FLOATS -> claim(value, Float.BYTES, out).asFloatBuffer().put((float[]) value);
      case DOUBLES -> claim(value, Double.BYTES, out).asDoubleBuffer().put((double[]) value);
      case BITS -> out.writeArray(((BitSet) value).toByteArray());
      case BUILDER -> out.writeString(value.toString());
      case DATE, SQL_DATE -> out.writeSigned(((Date) value).getTime());
      case TIMESTAMP -> {
        out.writeSigned(((java.sql.Timestamp) value).getTime());
        out.writeUnsigned(((java.sql.Timestamp) value).getNanos());
      }
    }
  }

  private static ByteBuffer claim(Object array, int width, Encoder out) {
    int length = Array.getLength(array);
    out.writeUnsigned(length);
    return out.claim((long) length * width);
  }

  @Override
  public Object read(Decoder in) {
    return in.remembered(
        switch (kind) {
          case BYTES -> in.readArray();
          case BOOLEANS -> {
            boolean[] flags = new boolean[in.readLength()];
            for (int index = 0; index < flags.length; index++) {
              flags[index] = in.readByte() != 0;
            }
            yield flags;
          }
          case CHARS -> {
            char[] array = new char[in.readLength()];
            in.take(array.length * Character.BYTES).asCharBuffer().get(array);
            yield array;
          }
          case SHORTS -> {
            short[] array = new short[in.readLength()];
            in.take(array.length * Short.BYTES).asShortBuffer().get(array);
            yield array;
          }
          case INTS -> {
            int[] array = new int[in.readLength()];
            in.take(array.length * Integer.BYTES).asIntBuffer().get(array);
            yield array;
          }
          case LONGS -> {
            long[] array = new long[in.readLength()];
            in.take(array.length * Long.BYTES).asLongBuffer().get(array);
            yield array;
          }
          case FLOATS -> {
            float[] array = new float[in.readLength()];
            in.take(array.length * Float.BYTES).asFloatBuffer().get(array);
            yield array;
          }
          case DOUBLES -> {
            double[] array = new double[in.readLength()];
            in.take(array.length * Double.BYTES).asDoubleBuffer().get(array);
            yield array;
          }
          case BITS -> BitSet.valueOf(in.readArray());
          case BUILDER -> new StringBuilder(in.readString());
          case DATE -> new Date(in.readSigned());
          case SQL_DATE -> new java.sql.Date(in.readSigned());
          case TIMESTAMP -> {
            java.sql.Timestamp time = new java.sql.Timestamp(in.readSigned());
            time.setNanos(in.readLength());
            yield time;
          }
        });
  }
}
