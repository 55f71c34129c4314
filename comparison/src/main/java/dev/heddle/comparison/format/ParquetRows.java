package dev.heddle.comparison.format;

import dev.heddle.comparison.row.RowBuilder;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.example.GroupReadSupport;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;

/** The records of a Parquet file. */
final class ParquetRows implements RowReader {
  /** The keys of the footer that change how the columns are read. */
  private static final String MEANINGFUL =
      "org\\.apache\\.spark\\.(?!version).*|parquet\\.avro\\.schema";

  private final String schema;
  private final ParquetReader<Group> records;

  ParquetRows(Path file, Configuration site) throws IOException {
    // The job's own settings could leave out columns or rows.
    Configuration configuration = new Configuration(site);
    site.getValByRegex("^parquet\\.(private\\.)?read\\.").keySet().forEach(configuration::unset);
    try (ParquetFileReader opened =
        ParquetFileReader.open(HadoopInputFile.fromPath(file, configuration))) {
      FileMetaData footer = opened.getFileMetaData();
      Map<String, String> notes = new TreeMap<>(footer.getKeyValueMetaData());
      notes.keySet().removeIf(key -> !key.matches(MEANINGFUL));
      this.schema = "Parquet " + footer.getSchema().toString().replaceAll("\n *", " ") + notes;
    }
    this.records =
        ParquetReader.builder(new GroupReadSupport(), file).withConf(configuration).build();
  }

  @Override
  public String schema() {
    return schema;
  }

  @Override
  public boolean next(RowBuilder row) throws IOException {
    Group record = records.read();
    if (record != null) {
      write(row, record);
    }
    return record != null;
  }

  private static void write(RowBuilder row, Group group) {
    row.ordered(
        ObjectContent.indices(group.getType().getFieldCount()),
        (to, field) -> writeField(to, group, field));
  }

  private static void writeField(RowBuilder row, Group group, int field) {
    Type type = group.getType().getType(field);
    int count = group.getFieldRepetitionCount(field);
    row.plain(type.getName()).plain("=");
    if (group.getType().getLogicalTypeAnnotation() instanceof MapLogicalTypeAnnotation) {
      row.unordered(ObjectContent.indices(count), (to, at) -> writeValue(to, group, field, at));
    } else if (type.isRepetition(Type.Repetition.REPEATED)) {
      row.ordered(ObjectContent.indices(count), (to, at) -> writeValue(to, group, field, at));
    } else if (count == 0) {
      row.plain("null");
    } else {
      writeValue(row, group, field, 0);
    }
  }

  private static void writeValue(RowBuilder row, Group group, int field, int at) {
    if (!group.getType().getType(field).isPrimitive()) {
      write(row, group.getGroup(field, at));
      return;
    }
    PrimitiveType type = group.getType().getType(field).asPrimitiveType();
    switch (type.getPrimitiveTypeName()) {
      case DOUBLE -> row.number(group.getDouble(field, at));
      case FLOAT -> row.number(group.getFloat(field, at));
      case BINARY, FIXED_LEN_BYTE_ARRAY -> row.bytes(group.getBinary(field, at).getBytes());
      case INT96 -> row.bytes(group.getInt96(field, at).getBytes());
      case BOOLEAN, INT32, INT64 -> row.plain(group.getValueToString(field, at));
    }
  }

  @Override
  public void close() throws IOException {
    records.close();
  }
}
