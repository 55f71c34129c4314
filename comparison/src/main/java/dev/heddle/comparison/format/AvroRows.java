package dev.heddle.comparison.format;

import dev.heddle.comparison.row.RowBuilder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericFixed;
import org.apache.avro.generic.IndexedRecord;
import org.jspecify.annotations.Nullable;

/** The records of an Avro container file. */
final class AvroRows implements RowReader {
  private final DataFileStream<Object> records;

  AvroRows(InputStream in) throws IOException {
    this.records = new DataFileStream<>(in, new GenericDatumReader<>());
  }

  @Override
  public String schema() {
    return "Avro " + records.getSchema();
  }

  @Override
  public boolean next(RowBuilder row) {
    if (!records.hasNext()) {
      return false;
    }
    write(row, records.getSchema(), records.next());
    return true;
  }

  private static void write(RowBuilder row, Schema schema, @Nullable Object value) {
    if (schema.isUnion()) {
      Schema branch = schema.getTypes().get(GenericData.get().resolveUnion(schema, value));
      boolean ambiguous = schema.getTypes().size() > (schema.isNullable() ? 2 : 1);
      write(row.plain(ambiguous ? branch.getFullName() + " " : ""), branch, value);
    } else if (value instanceof IndexedRecord record) {
      row.ordered(
          schema.getFields(),
          (to, field) ->
              write(to.plain(field.name() + "="), field.schema(), record.get(field.pos())));
    } else if (value instanceof Collection<?> items) {
      row.ordered(items, (to, item) -> write(to, schema.getElementType(), item));
    } else if (value instanceof Map<?, ?> map) {
      row.unordered(
          map.entrySet(),
          (to, entry) ->
              write(
                  to.quoted(entry.getKey().toString()).plain(": "),
                  schema.getValueType(),
                  entry.getValue()));
    } else if (value instanceof ByteBuffer bytes) {
      row.bytes(bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.remaining());
    } else if (value instanceof GenericFixed fixed) {
      row.bytes(fixed.bytes());
    } else if (value instanceof CharSequence || value instanceof GenericData.EnumSymbol) {
      row.quoted(value.toString());
    } else {
      new ObjectContent().write(row, value);
    }
  }

  @Override
  public void close() throws IOException {
    records.close();
  }
}
