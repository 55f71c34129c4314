package dev.heddle.dataflow.codec;

import java.io.IOException;
import java.io.ObjectOutput;
import java.io.ObjectOutputStream;
import org.jspecify.annotations.Nullable;

/** What {@code putFields} gives. */
final class FieldsToPut extends ObjectOutputStream.PutField {
  private final Fields fields;
  private final @Nullable Object[] values;

  FieldsToPut(Fields fields) {
    this.fields = fields;
    this.values = new Object[fields.size()];
  }

  void writeTo(Encoder out) {
    fields.writeValues(values, out);
  }

  @Override
  public void put(String name, boolean value) {
    values[fields.indexOf(name, 'Z')] = value;
  }

  @Override
  public void put(String name, byte value) {
    values[fields.indexOf(name, 'B')] = value;
  }

  @Override
  public void put(String name, char value) {
    values[fields.indexOf(name, 'C')] = value;
  }

  @Override
  public void put(String name, short value) {
    values[fields.indexOf(name, 'S')] = value;
  }

  @Override
  public void put(String name, int value) {
    values[fields.indexOf(name, 'I')] = value;
  }

  @Override
  public void put(String name, long value) {
    values[fields.indexOf(name, 'J')] = value;
  }

  @Override
  public void put(String name, float value) {
    values[fields.indexOf(name, 'F')] = value;
  }

  @Override
  public void put(String name, double value) {
    values[fields.indexOf(name, 'D')] = value;
  }

  @Override
  public void put(String name, @Nullable Object value) {
    values[fields.indexOf(name, Fields.REFERENCE)] = value;
  }

  @Override
  @SuppressWarnings({"deprecation", "removal"})
  public void write(ObjectOutput out) throws IOException {
    ((ObjectOutputStream) out).writeFields();
  }
}
