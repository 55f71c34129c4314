package dev.heddle.dataflow.codec;

import dev.heddle.dataflow.codec.StreamLayout.Section;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.NotActiveException;
import java.io.ObjectOutputStream;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The stream that a class's own {@code writeObject} or {@code writeExternal} is given. Objects go
 * to the encoder, and runs of other data into blocks between them.
 */
final class SectionOutput extends ObjectOutputStream {
  private static final int NO_BLOCK = -1;

  private final Encoder out;
  private final DataOutputStream data = new DataOutputStream(this);
  private @Nullable Object value;
  private @Nullable Section section;
  private @Nullable FieldsToPut put;

  /** Where the open block's bytes begin, after its length. */
  private int block = NO_BLOCK;

  SectionOutput(Encoder out) throws IOException {
    this.out = out;
  }

  void write(Object written, Section current) {
    Object outerValue = value;
    Section outerSection = section;
    FieldsToPut outerPut = put;
    put = null;
    value = written;
    section = current;
    try {
      if (current.writer() == null) {
        defaultWriteObject();
      } else {
        current.writer().call(written, this);
      }
    } finally {
      closeBlock();
      value = outerValue;
      section = outerSection;
      put = outerPut;
    }
    out.writeByte(Tags.SECTION_END);
  }

  private void openBlock() {
    if (out.isPageFull()) {
      closeBlock();
      out.breakFullPage();
    }
    if (block == NO_BLOCK) {
      out.writeByte(Tags.BLOCK);
      out.writeInt(0);
      block = out.size;
    }
  }

  private void closeBlock() {
    if (block != NO_BLOCK) {
      ByteSink.INTS.set(out.bytes, block - Integer.BYTES, out.size - block);
      block = NO_BLOCK;
    }
  }

  @Override
  protected void writeObjectOverride(@Nullable Object nested) {
    closeBlock();
    out.write(nested);
  }

  @Override
  public void defaultWriteObject() {
    beginFields().write(Objects.requireNonNull(value), out);
  }

  @Override
  public PutField putFields() {
    put = put == null ? new FieldsToPut(Objects.requireNonNull(section).fields()) : put;
    return put;
  }

  @Override
  public void writeFields() throws IOException {
    FieldsToPut values = put;
    if (values == null) {
      throw new NotActiveException("writeFields comes before putFields");
    }
    beginFields();
    values.writeTo(out);
  }

  private Fields beginFields() {
    Fields fields = Objects.requireNonNull(section).fields();
    closeBlock();
    if (fields.hasPrimitives()) {
      out.writeByte(Tags.PRIMITIVE_FIELDS);
    }
    return fields;
  }

  @Override
  public void writeUnshared(@Nullable Object nested) {
    closeBlock();
    out.writeUnshared(nested);
  }

  @Override
  public void reset() throws IOException {
    throw new IOException("A stream cannot be reset while it writes an object");
  }

  @Override
  public void write(int octet) {
    openBlock();
    out.writeByte(octet);
  }

  @Override
  public void write(byte[] bytes) {
    write(bytes, 0, bytes.length);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    Objects.checkFromIndexSize(offset, length, bytes.length);
    for (int done = 0, count; done < length; done += count) {
      count = Math.min(length - done, Pages.PIECE_BYTES);
      openBlock();
      out.writeBytes(bytes, offset + done, count);
    }
  }

  @Override
  public void writeBoolean(boolean flag) throws IOException {
    data.writeBoolean(flag);
  }

  @Override
  public void writeByte(int number) {
    write(number);
  }

  @Override
  public void writeShort(int number) throws IOException {
    data.writeShort(number);
  }

  @Override
  public void writeChar(int character) throws IOException {
    data.writeChar(character);
  }

  @Override
  public void writeInt(int number) throws IOException {
    data.writeInt(number);
  }

  @Override
  public void writeLong(long number) throws IOException {
    data.writeLong(number);
  }

  @Override
  public void writeFloat(float number) throws IOException {
    data.writeFloat(number);
  }

  @Override
  public void writeDouble(double number) throws IOException {
    data.writeDouble(number);
  }

  @Override
  public void writeBytes(String text) throws IOException {
    data.writeBytes(text);
  }

  @Override
  public void writeChars(String text) throws IOException {
    data.writeChars(text);
  }

  @Override
  public void writeUTF(String text) throws IOException {
    data.writeUTF(text);
  }

  @Override
  public void flush() {}

  @Override
  public void close() {}
}
