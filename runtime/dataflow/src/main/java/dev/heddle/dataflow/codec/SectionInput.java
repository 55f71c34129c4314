package dev.heddle.dataflow.codec;

import dev.heddle.dataflow.codec.StreamLayout.Section;
import dev.heddle.types.language.Unchecked;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.ObjectInputValidation;
import java.io.StreamCorruptedException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The stream that a class's own {@code readObject} or {@code readExternal} is given. Like the JDK's
 * stream, it ends where the class's data ends, and what the method leaves unread is skipped.
 */
final class SectionInput extends ObjectInputStream {
  private record Validation(ObjectInputValidation check, int priority) {}

  private final Decoder in;
  private final DataInputStream data = new DataInputStream(this);
  private final List<Validation> validations = new ArrayList<>();
  private @Nullable Object value;
  private @Nullable Section section;
  private int leftInBlock;

  SectionInput(Decoder in) throws IOException {
    this.in = in;
  }

  void read(Object target, Section current) {
    Object outerValue = value;
    Section outerSection = section;
    value = target;
    section = current;
    try {
      if (current.reader() == null) {
        defaultReadObject();
      } else {
        current.reader().call(target, this);
      }
      skipRest();
    } catch (IOException e) {
      throw Unchecked.rethrow(e);
    } finally {
      leftInBlock = 0;
      value = outerValue;
      section = outerSection;
    }
  }

  /** Skips unread data, but decodes objects, since the rest of the record may refer to them. */
  private void skipRest() throws IOException {
    while (available() > 0 || nextTag() != Tags.SECTION_END) {
      if (leftInBlock > 0) {
        in.position += leftInBlock;
        leftInBlock = 0;
      } else {
        readObjectOverride();
      }
    }
    in.position++;
  }

  private byte nextTag() {
    return in.peekTag();
  }

  void forgetValidations() {
    validations.clear();
  }

  /** Runs the checks that were registered while the record was read, the most urgent first. */
  void validate() {
    if (validations.isEmpty()) {
      return;
    }
    List<Validation> due = new ArrayList<>(validations);
    validations.clear();
    due.sort(Comparator.comparingInt(Validation::priority));
    try {
      for (int index = due.size() - 1; index >= 0; index--) {
        due.get(index).check().validateObject();
      }
    } catch (InvalidObjectException e) {
      throw Unchecked.rethrow(e);
    }
  }

  @Override
  public void registerValidation(ObjectInputValidation check, int priority) {
    validations.add(new Validation(check, priority));
  }

  @Override
  protected @Nullable Object readObjectOverride() throws IOException {
    if (available() > 0 || nextTag() == Tags.SECTION_END) {
      throw Reflection.noObjectHere(leftInBlock);
    }
    if (nextTag() == Tags.PRIMITIVE_FIELDS) {
      throw mismatch();
    }
    return in.read();
  }

  @Override
  public @Nullable Object readUnshared() throws IOException {
    return readObjectOverride();
  }

  @Override
  public void defaultReadObject() throws IOException {
    beginFields().read(Objects.requireNonNull(value), in);
  }

  @Override
  public GetField readFields() throws IOException {
    return new FieldsToGet(Objects.requireNonNull(section), beginFields().readValues(in));
  }

  private Fields beginFields() throws IOException {
    Fields fields = Objects.requireNonNull(section).fields();
    if (fields.size() > 0
        && (available() > 0
            || nextTag() == Tags.SECTION_END
            || fields.hasPrimitives() != (nextTag() == Tags.PRIMITIVE_FIELDS))) {
      throw mismatch();
    }
    in.position += fields.hasPrimitives() ? 1 : 0;
    return fields;
  }

  private IOException mismatch() {
    return new StreamCorruptedException(
        Objects.requireNonNull(section).owner().getName()
            + " does not read its fields as it wrote them. Call defaultWriteObject in writeObject"
            + " and defaultReadObject in readObject, both first or neither.");
  }

  @Override
  public int available() {
    if (leftInBlock == 0 && nextTag() == Tags.BLOCK) {
      in.position++;
      leftInBlock = in.readInt();
    }
    return leftInBlock;
  }

  @Override
  public int read() {
    if (available() == 0) {
      return -1;
    }
    leftInBlock--;
    return in.readByte() & 0xff;
  }

  @Override
  public int read(byte[] bytes, int offset, int length) {
    int count = Math.min(length, available());
    System.arraycopy(in.bytes, in.position, bytes, offset, count);
    in.position += count;
    leftInBlock -= count;
    return count == 0 && length > 0 ? -1 : count;
  }

  @Override
  public void readFully(byte[] bytes) throws IOException {
    data.readFully(bytes);
  }

  @Override
  public void readFully(byte[] bytes, int offset, int length) throws IOException {
    data.readFully(bytes, offset, length);
  }

  @Override
  public int skipBytes(int count) throws IOException {
    return data.skipBytes(count);
  }

  @Override
  public boolean readBoolean() throws IOException {
    return data.readBoolean();
  }

  @Override
  public byte readByte() throws IOException {
    return data.readByte();
  }

  @Override
  public int readUnsignedByte() throws IOException {
    return data.readUnsignedByte();
  }

  @Override
  public short readShort() throws IOException {
    return data.readShort();
  }

  @Override
  public int readUnsignedShort() throws IOException {
    return data.readUnsignedShort();
  }

  @Override
  public char readChar() throws IOException {
    return data.readChar();
  }

  @Override
  public int readInt() throws IOException {
    return data.readInt();
  }

  @Override
  public long readLong() throws IOException {
    return data.readLong();
  }

  @Override
  public float readFloat() throws IOException {
    return data.readFloat();
  }

  @Override
  public double readDouble() throws IOException {
    return data.readDouble();
  }

  @Override
  public String readUTF() throws IOException {
    return data.readUTF();
  }

  /** Not left to {@link DataInputStream}, which would swallow the byte after a CR. */
  @Override
  @SuppressWarnings("deprecation")
  public @Nullable String readLine() {
    StringBuilder line = new StringBuilder();
    int octet = read();
    for (; octet >= 0 && octet != '\n' && octet != '\r'; octet = read()) {
      line.append((char) octet);
    }
    if (octet == '\r' && available() > 0 && in.bytes[in.position] == '\n') {
      read();
    }
    return octet < 0 && line.isEmpty() ? null : line.toString();
  }

  @Override
  public void close() {}
}
