package dev.heddle.dataflow.codec;

import java.lang.reflect.Array;

/** Encodes an array of primitives in pieces, so that a run of {@link Pages} can end between two. */
final class PrimitiveArrays {
  private static final int PIECE = Pages.PIECE_BYTES / Long.BYTES;

  private PrimitiveArrays() {}

  static void write(ValueType type, Object array, Encoder out) {
    int length = Array.getLength(array);
    out.writeUnsigned(length);
    for (int at = 0, count; at < length; at += count) {
      count = Math.min(length - at, PIECE);
      out.breakFullPage();
      switch (type) {
        case BYTES -> out.writeBytes((byte[]) array, at, count);
        case CHARS -> out.claim(2L * count).asCharBuffer().put((char[]) array, at, count);
        case SHORTS -> out.claim(2L * count).asShortBuffer().put((short[]) array, at, count);
        case INTS -> out.claim(4L * count).asIntBuffer().put((int[]) array, at, count);
        case LONGS -> out.claim(8L * count).asLongBuffer().put((long[]) array, at, count);
        case FLOATS -> out.claim(4L * count).asFloatBuffer().put((float[]) array, at, count);
        case DOUBLES -> out.claim(8L * count).asDoubleBuffer().put((double[]) array, at, count);
        default -> {
          for (int index = at; index < at + count; index++) {
            out.writeByte(((boolean[]) array)[index] ? 1 : 0);
          }
        }
      }
    }
  }

  static Object read(ValueType type, Decoder in) {
    int length = in.readLength();
    Object array =
        switch (type) {
          case BYTES -> new byte[length];
          case CHARS -> new char[length];
          case SHORTS -> new short[length];
          case INTS -> new int[length];
          case LONGS -> new long[length];
          case FLOATS -> new float[length];
          case DOUBLES -> new double[length];
          default -> new boolean[length];
        };
    for (int at = 0, count; at < length; at += count) {
      count = Math.min(length - at, PIECE);
      in.turnFinishedPage();
      switch (type) {
        case BYTES -> {
          System.arraycopy(in.bytes, in.position, (byte[]) array, at, count);
          in.position += count;
        }
        case CHARS -> in.take(2 * count).asCharBuffer().get((char[]) array, at, count);
        case SHORTS -> in.take(2 * count).asShortBuffer().get((short[]) array, at, count);
        case INTS -> in.take(4 * count).asIntBuffer().get((int[]) array, at, count);
        case LONGS -> in.take(8 * count).asLongBuffer().get((long[]) array, at, count);
        case FLOATS -> in.take(4 * count).asFloatBuffer().get((float[]) array, at, count);
        case DOUBLES -> in.take(8 * count).asDoubleBuffer().get((double[]) array, at, count);
        default -> {
          for (int index = at; index < at + count; index++) {
            ((boolean[]) array)[index] = in.readByte() != 0;
          }
        }
      }
    }
    return array;
  }
}
