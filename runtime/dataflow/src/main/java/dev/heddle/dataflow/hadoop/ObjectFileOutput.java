package dev.heddle.dataflow.hadoop;

import dev.heddle.types.language.Unchecked;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import org.apache.spark.util.collection.CompactBuffer;

/** Writes a batch of an object file, with groups in the form that Spark reads. */
final class ObjectFileOutput extends ObjectOutputStream {
  private ObjectFileOutput(OutputStream bytes) throws IOException {
    super(bytes);
    enableReplaceObject(true);
  }

  static byte[] bytesOf(Object value) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectFileOutput(bytes)) {
      out.writeObject(value);
    } catch (IOException e) {
      throw Unchecked.rethrow(e);
    }
    return bytes.toByteArray();
  }

  @Override
  protected Object replaceObject(Object value) {
    return value instanceof CompactBuffer<?> group
        ? new StoredGroup(group.values().toArray())
        : value;
  }

  /** Writes the names of classes, among other text. */
  @Override
  public void writeUTF(String text) throws IOException {
    super.writeUTF(text.equals(StoredGroup.class.getName()) ? CompactBuffer.class.getName() : text);
  }
}
