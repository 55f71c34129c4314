package dev.heddle.comparison;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.Zstd;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.compress.BZip2Codec;
import org.apache.hadoop.io.compress.GzipCodec;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scala.Tuple2;

/** Each format, as its own library writes it, is read as rows. */
class FormatsTest {
  private static final List<Sale> SALES = List.of(new Sale(1, 0.3), new Sale(1L << 60, 2.5));

  private static JavaSparkContext context;
  @TempDir Path directory;

  /** It has neither equals nor toString, and it refers to itself. */
  static final class Sale implements Serializable, Writable {
    private static final long serialVersionUID = 1;

    long id;
    double amount;
    final Sale self = this;
    final Set<String> labels = new LinkedHashSet<>();

    Sale() {}

    Sale(long id, double amount, String... labels) {
      this.id = id;
      this.amount = amount;
      this.labels.addAll(List.of(labels));
    }

    @Override
    public void write(DataOutput out) throws IOException {
      out.writeLong(id);
      out.writeDouble(amount);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      id = in.readLong();
      amount = in.readDouble();
    }
  }

  @BeforeAll
  static void start() {
    context = Runs.newContext();
  }

  @AfterAll
  static void stop() {
    context.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"gzip", "bzip2", "zstd", "sequence", "object", "avro", "orc", "parquet"})
  void rowsAreComparedInAnyOrder(String format) throws IOException {
    assertThat(compare(format, new Sale(1L << 60, 2.5), new Sale(1, 0.1 + 0.2)))
        .startsWith("same", "Spark wrote 2 rows in 1 file.")
        .contains("Equal only within the tolerance: 1 row");
    List<String> otherId = compare(format, new Sale(1, 0.3), new Sale((1L << 60) + 1, 2.5));
    assertThat(otherId).startsWith("different", "Rows only on Spark: 1");
    assertThat(otherId.get(4)).contains("1152921504606846977", "2.5");
    assertThat(compare(format, new Sale(1, 0.3001), new Sale(1L << 60, 2.5)))
        .startsWith("different", "Rows only on Spark: 1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"avro", "orc", "parquet"})
  void schemasCountEvenWithoutRows(String format) throws IOException {
    Runs runs = Runs.in(context, directory);
    write(format, runs.root().resolve("spark/out"), "id", List.of());
    write(format, runs.root().resolve("heddle/out"), "key", List.of());
    assertThat(runs.report())
        .startsWith("different", "Directories, markers and schemas only on Spark: 1");
  }

  @Test
  void theOrderOfASetDoesNotCount() throws IOException {
    Runs runs = Runs.in(context, directory);
    write("object", runs.root().resolve("spark/out"), "", List.of(new Sale(1, 1, "a", "b")));
    write("object", runs.root().resolve("heddle/out"), "", List.of(new Sale(1, 1, "b", "a")));
    assertThat(runs.report()).startsWith("same");
    write("object", runs.root().resolve("spark/out2"), "", List.of(new Sale(1, 1, "a", "b")));
    write("object", runs.root().resolve("heddle/out2"), "", List.of(new Sale(1, 1, "a\", \"b")));
    assertThat(runs.report()).startsWith("different");
  }

  @Test
  void aDamagedFileFailsTheComparison() throws IOException {
    Runs runs = Runs.in(context, directory);
    runs.text("spark/out/part-00000.gz", "not packed")
        .text("heddle/out/part-00000.gz", "not packed");
    assertThatThrownBy(runs::report).hasMessageContaining("Cannot read file:");
  }

  private List<String> compare(String format, Sale... ofHeddle) throws IOException {
    Runs runs = Runs.in(context, directory);
    write(format, runs.root().resolve("spark/out"), "id", SALES);
    write(format, runs.root().resolve("heddle/out"), "id", List.of(ofHeddle));
    return runs.report();
  }

  private static void write(String format, Path out, String column, List<Sale> sales)
      throws IOException {
    List<String> lines = sales.stream().map(sale -> sale.id + "," + sale.amount).toList();
    org.apache.hadoop.fs.Path part = new org.apache.hadoop.fs.Path(out + "/part-00000");
    switch (format) {
      case "gzip" -> context.parallelize(lines, 1).saveAsTextFile(out.toString(), GzipCodec.class);
      case "bzip2" ->
          context.parallelize(lines, 1).saveAsTextFile(out.toString(), BZip2Codec.class);
      case "zstd" ->
          Files.write(
              Files.createDirectory(out).resolve("part-00000.zst"),
              Zstd.compress(String.join("\n", lines).getBytes(StandardCharsets.UTF_8)));
      case "object" ->
          context
              .parallelize(sales, 1)
              .map(sale -> new Tuple2<>(new int[] {1}, sale))
              .saveAsObjectFile(out.toString());
      case "sequence" -> writeSequence(part, sales);
      case "avro" -> writeAvro(Files.createDirectory(out).resolve("part-00000"), column, sales);
      case "orc" -> writeOrc(part, column, sales);
      default -> writeParquet(part, column, sales);
    }
  }

  private static void writeSequence(org.apache.hadoop.fs.Path part, List<Sale> sales)
      throws IOException {
    try (SequenceFile.Writer writer =
        SequenceFile.createWriter(
            context.hadoopConfiguration(),
            SequenceFile.Writer.file(part),
            SequenceFile.Writer.keyClass(Text.class),
            SequenceFile.Writer.valueClass(Sale.class),
            SequenceFile.Writer.compression(SequenceFile.CompressionType.BLOCK))) {
      for (Sale sale : sales) {
        writer.append(new Text("sale"), sale);
      }
    }
  }

  private static void writeAvro(Path part, String column, List<Sale> sales) throws IOException {
    Schema schema =
        SchemaBuilder.record("Sale")
            .fields()
            .optionalLong(column)
            .name("amounts")
            .type(Schema.createMap(Schema.createArray(Schema.create(Schema.Type.DOUBLE))))
            .noDefault()
            .endRecord();
    try (DataFileWriter<Object> writer = new DataFileWriter<>(new GenericDatumWriter<>())) {
      writer.create(schema, part.toFile());
      for (Sale sale : sales) {
        writer.append(
            new GenericRecordBuilder(schema)
                .set(column, sale.id)
                .set("amounts", Map.of("net", List.of(sale.amount)))
                .build());
      }
    }
  }

  private static void writeOrc(org.apache.hadoop.fs.Path part, String column, List<Sale> sales)
      throws IOException {
    TypeDescription type =
        TypeDescription.fromString("struct<" + column + ":bigint,amounts:array<double>>");
    VectorizedRowBatch batch = type.createRowBatch();
    ListColumnVector amounts = (ListColumnVector) batch.cols[1];
    for (Sale sale : sales) {
      int row = batch.size++;
      ((LongColumnVector) batch.cols[0]).vector[row] = sale.id;
      amounts.offsets[row] = row;
      amounts.lengths[row] = 1;
      ((DoubleColumnVector) amounts.child).vector[row] = sale.amount;
    }
    Configuration configuration = context.hadoopConfiguration();
    try (org.apache.orc.Writer writer =
        OrcFile.createWriter(part, OrcFile.writerOptions(configuration).setSchema(type))) {
      writer.addRowBatch(batch);
    }
  }

  private static void writeParquet(org.apache.hadoop.fs.Path part, String column, List<Sale> sales)
      throws IOException {
    MessageType type =
        MessageTypeParser.parseMessageType(
            "message sale { optional int64 %s; optional group amounts { repeated double net; } }"
                .formatted(column));
    try (ParquetWriter<Group> writer = ExampleParquetWriter.builder(part).withType(type).build()) {
      for (Sale sale : sales) {
        Group record = new SimpleGroup(type).append(column, sale.id);
        record.addGroup("amounts").append("net", sale.amount);
        writer.write(record);
      }
    }
  }
}
