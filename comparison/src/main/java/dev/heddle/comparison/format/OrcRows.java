package dev.heddle.comparison.format;

import dev.heddle.comparison.row.RowBuilder;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.UnionColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.TypeDescription;

/** The rows of an ORC file. */
final class OrcRows implements RowReader {
  private final Reader file;
  private final TypeDescription type;
  private final RecordReader batches;
  private final VectorizedRowBatch batch;
  private int next;

  OrcRows(Path path, Configuration configuration) throws IOException {
    this.file =
        OrcFile.createReader(path, OrcFile.readerOptions(configuration).useUTCTimestamp(true));
    this.type = file.getSchema();
    this.batches = file.rows(file.options().skipCorruptRecords(false));
    this.batch = type.createRowBatch();
  }

  @Override
  public String schema() {
    StringBuilder schema = new StringBuilder("ORC " + type);
    // Spark notes here the types that ORC lacks.
    for (int id = 0; id <= type.getMaximumId(); id++) {
      TypeDescription column = type.findSubtype(id);
      for (String name : column.getAttributeNames()) {
        schema.append(" %d:%s=%s".formatted(id, name, column.getAttributeValue(name)));
      }
    }
    return schema.toString();
  }

  @Override
  public boolean next(RowBuilder row) throws IOException {
    while (next >= batch.size) {
      next = 0;
      if (!batches.nextBatch(batch)) {
        return false;
      }
    }
    if (type.getCategory() == TypeDescription.Category.STRUCT) {
      writeFields(row, type, batch.cols, next++);
    } else {
      write(row, type, batch.cols[0], next++);
    }
    return true;
  }

  private static void writeFields(
      RowBuilder row, TypeDescription struct, ColumnVector[] columns, int at) {
    row.ordered(
        ObjectContent.indices(columns.length),
        (to, field) -> {
          to.plain(struct.getFieldNames().get(field)).plain("=");
          write(to, struct.getChildren().get(field), columns[field], at);
        });
  }

  private static void write(RowBuilder row, TypeDescription type, ColumnVector column, int index) {
    int at = column.isRepeating ? 0 : index;
    List<TypeDescription> children = type.getChildren();
    if (!column.noNulls && column.isNull[at]) {
      row.plain("null");
    } else if (column instanceof LongColumnVector whole) {
      row.plain(Long.toString(whole.vector[at]));
    } else if (column instanceof DoubleColumnVector real) {
      if (type.getCategory() == TypeDescription.Category.FLOAT) {
        row.number((float) real.vector[at]);
      } else {
        row.number(real.vector[at]);
      }
    } else if (column instanceof BytesColumnVector bytes) {
      if (bytes.length[at] == 0) {
        row.quoted("");
      } else {
        row.bytes(bytes.vector[at], bytes.start[at], bytes.length[at]);
      }
    } else if (column instanceof DecimalColumnVector decimal) {
      row.plain(decimal.vector[at].toString());
    } else if (column instanceof TimestampColumnVector time) {
      row.plain(
          Instant.ofEpochSecond(Math.floorDiv(time.time[at], 1000), time.nanos[at]).toString());
    } else if (column instanceof StructColumnVector struct) {
      writeFields(row, type, struct.fields, at);
    } else if (column instanceof UnionColumnVector union) {
      int tag = union.tags[at];
      write(row.plain(tag + ":"), children.get(tag), union.fields[tag], at);
    } else if (column instanceof ListColumnVector list) {
      row.ordered(
          ObjectContent.indices((int) list.lengths[at]),
          (to, item) -> write(to, children.get(0), list.child, (int) list.offsets[at] + item));
    } else {
      MapColumnVector map = (MapColumnVector) column;
      row.unordered(
          ObjectContent.indices((int) map.lengths[at]),
          (to, item) -> {
            write(to, children.get(0), map.keys, (int) map.offsets[at] + item);
            write(to.plain(": "), children.get(1), map.values, (int) map.offsets[at] + item);
          });
    }
  }

  @Override
  public void close() throws IOException {
    batches.close();
    file.close();
  }
}
