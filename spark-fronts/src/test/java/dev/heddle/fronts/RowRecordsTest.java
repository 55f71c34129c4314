package dev.heddle.fronts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.dataflow.codec.Codec;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.expressions.GenericRowWithSchema;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;

/** SQL's rows as the records of an RDD. */
class RowRecordsTest {
  private static Codec newJvmsCodec() {
    return new Codec(RowRecordsTest.class.getClassLoader());
  }

  private static StructType schema(String prefix, int columns) {
    StructType schema = new StructType();
    for (int column = 0; column < columns; column++) {
      schema = schema.add(prefix + column, DataTypes.LongType, column % 2 == 0, "a comment");
    }
    return schema;
  }

  @Test
  void rowsKeepTheirValuesAndSchemasHoweverManySchemasThereAre() {
    Random random = new Random(7);
    List<Row> rows = new ArrayList<>();
    for (int index = 0; index < 500; index++) {
      Row inner = new GenericRowWithSchema(new Object[] {random.nextLong()}, schema("inner", 1));
      StructType outer = index % 50 == 0 ? null : schema("c" + random.nextInt(40) + "_", 3);
      rows.add(new GenericRowWithSchema(new Object[] {(long) index, null, inner}, outer));
    }

    // The second copy passes through a JVM that only ever read the schemas.
    Codec middle = newJvmsCodec();
    List<Row> first = middle.decode(newJvmsCodec().encode(rows));
    List<Row> second = newJvmsCodec().decode(middle.encode(first));

    assertThat(second).isEqualTo(rows);
    for (int index = 0; index < rows.size(); index++) {
      assertThat((Object) second.get(index).schema()).isEqualTo(rows.get(index).schema());
      assertThat((Object) second.get(index).getStruct(2).schema()).isEqualTo(schema("inner", 1));
    }
  }

  @Test
  void aRecordDoesNotHoldItsSchema() {
    Row row = new GenericRowWithSchema(new Object[100], schema("column", 100));

    assertThat(record(newJvmsCodec(), row)).hasSizeLessThan(150);
  }

  @Test
  void onceAJvmKeepsSixMebibytesOfSchemasARecordHoldsAnyNewOne() {
    Codec codec = newJvmsCodec();
    String mebibyte = "x".repeat(1 << 20);
    List<Row> rows = new ArrayList<>();
    for (int index = 0; index < 7; index++) {
      rows.add(new GenericRowWithSchema(new Object[] {1L}, schema(mebibyte + index, 1)));
    }

    assertThat(rows.stream().map(row -> record(codec, row).length > mebibyte.length()))
        .containsExactly(false, false, false, false, false, false, true);
    assertThat(record(codec, rows.get(0))).hasSizeLessThan(150);
    List<Row> read = newJvmsCodec().decode(codec.encode(rows));
    assertThat(read.stream().map(Row::schema).toList())
        .isEqualTo(rows.stream().map(Row::schema).toList());
  }

  private static byte[] record(Codec codec, Row row) {
    var encoder = codec.newEncoder(128);
    encoder.writeRecord(row);
    return encoder.toByteArray();
  }
}
