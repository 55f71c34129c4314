package dev.heddle.dataflow.codec;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Reads what a {@link ByteSink} wrote. */
public class ByteSource {
  private static final byte[] EMPTY = {};

  byte[] bytes = EMPTY;
  int position;

  /** The eight bytes at an offset, the first of them lowest. */
  public static long longAt(byte[] array, int offset) {
    return (long) ByteSink.LONGS.get(array, offset);
  }

  public final void point(byte[] array, int offset) {
    bytes = array;
    position = offset;
  }

  public final byte[] array() {
    return bytes;
  }

  public final int position() {
    return position;
  }

  public final void seek(int offset) {
    position = offset;
  }

  public final byte readByte() {
    return bytes[position++];
  }

  public final int readInt() {
    int value = (int) ByteSink.INTS.get(bytes, position);
    position += Integer.BYTES;
    return value;
  }

  public final long readLong() {
    long value = longAt(bytes, position);
    position += Long.BYTES;
    return value;
  }

  public final long readUnsigned() {
    byte[] source = bytes;
    int at = position;
    byte next = source[at++];
    long value = next & 0x7f;
    for (int shift = 7; next < 0; shift += 7) {
      next = source[at++];
      value |= (long) (next & 0x7f) << shift;
    }
    position = at;
    return value;
  }

  public final int readLength() {
    return (int) readUnsigned();
  }

  public final long readSigned() {
    long value = readUnsigned();
    return (value >>> 1) ^ -(value & 1);
  }

  public final byte[] readArray() {
    int length = readLength();
    position += length;
    return Arrays.copyOfRange(bytes, position - length, position);
  }

  @SuppressWarnings("deprecation") // A plain copy of Latin-1 bytes, small enough to inline.
  public final String readString() {
    long header = readUnsigned();
    int length = (int) (header >>> 1);
    if ((header & 1) == 0) {
      position += length;
      // The JDK's streams also give the shared instance of the empty string.
      return length == 0 ? "" : new String(bytes, 0, position - length, length);
    }
    char[] characters = new char[length];
    for (int index = 0; index < length; index++) {
      characters[index] = (char) ((bytes[position] & 0xff) | bytes[position + 1] << 8);
      position += 2;
    }
    return new String(characters);
  }

  /** Skips this many bytes and gives a view of them. */
  final ByteBuffer take(int length) {
    position += length;
    return ByteBuffer.wrap(bytes, position - length, length).order(ByteOrder.LITTLE_ENDIAN);
  }
}
