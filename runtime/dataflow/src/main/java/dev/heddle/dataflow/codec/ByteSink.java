package dev.heddle.dataflow.codec;

import java.io.OutputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A growing byte array. */
public class ByteSink {
  static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private static final int LARGEST = Integer.MAX_VALUE - 16;

  byte[] bytes;
  int size;

  public ByteSink(int capacity) {
    bytes = new byte[capacity];
  }

  /** The backing array, which the next write may replace. */
  public final byte[] array() {
    return bytes;
  }

  public final int size() {
    return size;
  }

  /** Moves the write position within the capacity. */
  public final void seek(int position) {
    size = position;
  }

  public final byte[] toByteArray() {
    return Arrays.copyOf(bytes, size);
  }

  /** A stream that writes to this sink. Closing it has no effect. */
  public final OutputStream asStream() {
    return new OutputStream() {
      @Override
      public void write(int value) {
        writeByte(value);
      }

      @Override
      public void write(byte[] source, int offset, int length) {
        writeBytes(source, offset, length);
      }
    };
  }

  /** Makes room for this many more bytes. */
  public final void ensure(long more) {
    if (more > bytes.length - size) {
      grow(size + more);
    }
  }

  private void grow(long needed) {
    if (needed > LARGEST) {
      throw new IllegalArgumentException(
          "One record, or one slice of a parallelized collection, is over 2 GiB. Split it, or use more partitions.");
    }
    bytes = Arrays.copyOf(bytes, (int) Math.min(LARGEST, Math.max(needed, bytes.length * 2L)));
  }

  public final void writeByte(int value) {
    ensure(1);
    bytes[size++] = (byte) value;
  }

  public final void writeInt(int value) {
    ensure(Integer.BYTES);
    INTS.set(bytes, size, value);
    size += Integer.BYTES;
  }

  public final void writeLong(long value) {
    ensure(Long.BYTES);
    LONGS.set(bytes, size, value);
    size += Long.BYTES;
  }

  /** How many bytes {@link #writeUnsigned} takes. */
  public static int unsignedLength(long value) {
    return (70 - Long.numberOfLeadingZeros(value | 1)) / 7;
  }

  /** Writes seven bits a byte, so small numbers are short. */
  public final void writeUnsigned(long value) {
    ensure(unsignedLength(value));
    byte[] target = bytes;
    int position = size;
    long rest = value;
    while ((rest & ~0x7fL) != 0) {
      target[position++] = (byte) (rest | 0x80);
      rest >>>= 7;
    }
    target[position] = (byte) rest;
    size = position + 1;
  }

  public final void writeSigned(long value) {
    writeUnsigned((value << 1) ^ (value >> 63));
  }

  public final void writeBytes(byte[] source, int offset, int length) {
    ensure(length);
    System.arraycopy(source, offset, bytes, size, length);
    size += length;
  }

  /** Writes the length, then the bytes. */
  public final void writeArray(byte[] source) {
    writeUnsigned(source.length);
    writeBytes(source, 0, source.length);
  }

  /** Writes Latin-1 where that suffices and UTF-16 otherwise, so lone surrogates survive. */
  public final void writeString(String text) {
    int length = text.length();
    if (isLatin1(text)) {
      writeUnsigned((long) length << 1);
      writeLatin1(text);
    } else {
      writeUnsigned((long) length << 1 | 1);
      ensure(2L * length);
      for (int index = 0; index < length; index++) {
        char character = text.charAt(index);
        bytes[size++] = (byte) character;
        bytes[size++] = (byte) (character >> 8);
      }
    }
  }

  /** Writes just the low byte of each character. */
  @SuppressWarnings("deprecation") // The only way to copy a Latin-1 string without a temporary.
  public final void writeLatin1(String text) {
    ensure(text.length());
    text.getBytes(0, text.length(), bytes, size);
    size += text.length();
  }

  public static boolean isLatin1(String text) {
    for (int index = 0; index < text.length(); index++) {
      if (text.charAt(index) > 0xff) {
        return false;
      }
    }
    return true;
  }

  /** Skips this many bytes and gives a view through which to fill them. */
  final ByteBuffer claim(long length) {
    ensure(length);
    ByteBuffer view = ByteBuffer.wrap(bytes, size, (int) length).order(ByteOrder.LITTLE_ENDIAN);
    size += (int) length;
    return view;
  }
}
