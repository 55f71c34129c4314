package dev.heddle.yarn.reach;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class NamesTest {
  @Test
  void aListNamesClassesAndFileSystems() {
    assertThat(Names.in("org.postgresql.Driver, a.b.Outer$Inner,--in=s3a://bucket/a"))
        .containsExactlyInAnyOrder(
            "org/postgresql/Driver", "a/b/Outer$Inner", "org/apache/hadoop/fs/s3a/S3AFileSystem");
  }

  @Test
  void theValueOfAnOptionNamesAClass() {
    assertThat(Names.in("--job=com.example.Report")).containsExactly("com/example/Report");
  }

  @Test
  void keysPathsAndWhatHeddleStandsInForNameNothing() {
    assertThat(
            Names.in(
                "spark.sql.shuffle.partitions,hdfs://cluster/a.b.C,://,"
                    + "org.apache.spark.io.LZ4CompressionCodec,"
                    + "org.apache.spark.util.collection.BitSet"))
        .isEmpty();
  }
}
