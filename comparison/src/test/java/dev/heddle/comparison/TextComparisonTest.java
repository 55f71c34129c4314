package dev.heddle.comparison;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.comparison.row.FloatTolerance;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What counts as a difference, shown with text files. */
class TextComparisonTest {
  private static final String SPARK = "spark/out/part-00000";
  private static final String HEDDLE = "heddle/out/part-00000";
  private static final String UUID = "-0b6f1d0e-7a52-4c1b-9f0a-3d2e1c4b5a69";

  private static JavaSparkContext context;
  private Runs runs;

  @BeforeAll
  static void start() {
    context = Runs.newContext();
  }

  @AfterAll
  static void stop() {
    context.close();
  }

  @BeforeEach
  void makeRuns(@TempDir Path directory) throws IOException {
    runs = Runs.in(context, directory);
  }

  @Test
  void partsAndBookkeepingDoNotCount() throws IOException {
    runs.text(SPARK, "a", "b", "c").text("spark/out/_delta_log/1.json", "x");
    runs.text("spark/out/_SUCCESS").text("heddle/out/_SUCCESS", "{}");
    runs.text(HEDDLE, "a").text("heddle/out/part-00001").text("heddle/out/part-00002", "b", "c");
    assertThat(runs.report())
        .startsWith("same", "Spark wrote 3 rows in 1 file.", "Heddle wrote 3 rows in 3 files.")
        .contains("Order of rows: same", "Hidden, and not compared: {out}/_delta_log");
  }

  @Test
  void aMissingMarkerOfSuccessCounts() throws IOException {
    assertThat(runs.text(SPARK, "a").text(HEDDLE, "a").text("spark/out/_SUCCESS").report())
        .startsWith("different")
        .contains("  {out}/_SUCCESS: a marker");
  }

  @Test
  void orderAndStandardOutputAreReportedApart() throws IOException {
    runs.text(SPARK, "a", "b").text(HEDDLE, "b", "a");
    runs.text("spark.stdout", "x", "3 s").text("heddle.stdout", "x", "1 s");
    assertThat(runs.report())
        .startsWith("same")
        .endsWith(
            "Order of rows: different, which does not count",
            "Standard output: different, first at line 2",
            "  Spark:  3 s",
            "  Heddle: 1 s");
    assertThat(runs.report(false, Runs.DEFAULT)).startsWith("different");
  }

  @Test
  void roundingIsNoChangeOfOrder() throws IOException {
    runs.text(SPARK, "1.0", "0.3").text(HEDDLE, "0.9999999999999999", "0.30000000000000004");
    assertThat(runs.report()).contains("Order of rows: same (judged by rounded numbers)");
  }

  @Test
  void duplicatesCount() throws IOException {
    runs.text(SPARK, "a", "a", "a", "b").text(HEDDLE, "a", "b", "b", "b");
    assertThat(runs.report())
        .startsWith(
            "different",
            "Rows only on Spark: 2",
            "  {out}/part-*: a  (2 times)",
            "Rows only on Heddle: 2",
            "  {out}/part-*: b  (2 times)");
  }

  @ParameterizedTest
  @CsvSource({
    "out/day=1/part-00000, out/day=2/part-00000",
    "out/_day=1/part-00000, out/_day=2/part-00000",
    "out/_good/part-00000, out/_rejected.txt",
    "out/good-r-00000, out/bad-r-00000",
    "out/zip-90210, out/zip-90211",
    "out/part-00000.good, out/part-00000.bad",
    "out/part-00000" + UUID + "_00001.c000.txt, out/part-00000" + UUID + "_00002.c000.txt",
    "out-good/part-00000, out-bad/part-00000",
    "out, out.txt"
  })
  void whereARowLiesCounts(String one, String other) throws IOException {
    runs.text("spark/" + one, "a").text("spark/" + other, "b");
    runs.text("heddle/" + one, "b").text("heddle/" + other, "a");
    assertThat(runs.report()).startsWith("different", "Rows only on Spark: 2");
  }

  @Test
  void anEmptyOutputThatOneSideLacksCounts() throws IOException {
    runs.text(SPARK, "a").text(HEDDLE, "a").text("spark/out/rejected/part-00000");
    assertThat(runs.report())
        .startsWith("different", "Directories, markers and schemas only on Spark: 2")
        .contains("  {out}/rejected: a directory");
  }

  @Test
  void noOutputIsNeverTheSame() throws IOException {
    runs.text("spark.stdout").text("heddle.stdout");
    assertThat(runs.report(false, Runs.DEFAULT)).startsWith("no output");
    assertThat(runs.report()).startsWith("no output");
    assertThat(runs.text(SPARK).text(HEDDLE).report()).startsWith("no output");
  }

  @Test
  void theOutputPathDoesNotCount() throws IOException {
    for (String side : List.of("spark", "heddle")) {
      String line = "wrote file:" + runs.root().resolve(side + "/out/a");
      runs.text(side + "/out/part-00000", line).text(side + ".stdout", line);
    }
    assertThat(runs.report()).startsWith("same").endsWith("Standard output: same");
  }

  @Test
  void aHeaderCountsOnceForAllParts() throws IOException {
    String name = "/out/part-0000%d" + UUID + "-c000.csv";
    runs.text("spark" + name.formatted(0), "id", "1", "2");
    runs.text("heddle" + name.formatted(0), "id", "1")
        .text("heddle" + name.formatted(1), "id", "2");
    assertThat(runs.report()).startsWith("same");
    runs.text("heddle" + name.formatted(1), "id", "2", "id");
    assertThat(runs.report()).startsWith("different");
  }

  @Test
  void aRowThatIsWrittenTwiceIsNoHeader() throws IOException {
    String name = "/out/part-0000%d" + UUID + "-c000.csv";
    runs.text("spark" + name.formatted(0), "a").text("heddle" + name.formatted(0), "a");
    assertThat(runs.text("heddle" + name.formatted(1), "a").report()).startsWith("different");
    runs.text("spark" + name.formatted(0), "a,1", "b,2");
    runs.text("heddle" + name.formatted(0), "a,1").text("heddle" + name.formatted(1), "a,1", "b,2");
    assertThat(runs.report()).startsWith("different");
  }

  @Test
  void wideRowsAreShownWhereTheyDiffer() throws IOException {
    String start = "column,".repeat(500);
    runs.text(SPARK, start + "left").text(HEDDLE, start + "right");
    runs.text("spark.stdout", start + "up").text("heddle.stdout", start + "down");
    assertThat(String.join("\n", runs.report()))
        .contains("column,left", "column,right", "column,up", "column,down");
  }

  @Test
  void aNulInARowLeavesItText() throws IOException {
    assertThat(runs.text(SPARK, "\0a\0", "b").text(HEDDLE, "b", "\0a\0").report())
        .startsWith("same", "Spark wrote 2 rows in 1 file.");
  }

  @Test
  void bytesThatAreNotUtf8Count() throws IOException {
    runs.text(SPARK, "é").text(HEDDLE);
    Files.writeString(runs.root().resolve(HEDDLE), "é\n", StandardCharsets.ISO_8859_1);
    assertThat(runs.report()).startsWith("different").contains("  {out}/part-*: (not UTF-8) é");
    Files.writeString(runs.root().resolve(SPARK), "è\n", StandardCharsets.ISO_8859_1);
    assertThat(runs.report()).startsWith("different");
  }

  @Test
  void anUnknownFormatMustHaveTheSameBytes() throws IOException {
    runs.text(SPARK).text(HEDDLE);
    Files.write(runs.root().resolve(SPARK), new byte[] {0, -1, '\n', 1, '\n'});
    Files.write(runs.root().resolve(HEDDLE), new byte[] {0, -1, '\n', 1, '\n'});
    assertThat(runs.report())
        .startsWith("same")
        .contains("Of an unknown format, and compared byte for byte: 2 files");
    Files.write(runs.root().resolve(HEDDLE), new byte[] {1, '\n', 0, -1, '\n'});
    assertThat(runs.report()).startsWith("different");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          same      | (a,0.3)                  | (a,0.30000000000000004)
          same      | 7:-1.0                   | 7:-0.9999999999999999
          same      | 1.2345678901234567E12    | 1.2345678901234562E12
          same      | 9999999.999999998        | 1.0E7
          same      | 0.0                      | -0.0
          same      | ORCHARD PAR1 SEQ         | ORCHARD PAR1 SEQ
          different | 0.3                      | 0.30000001
          different | 1.0E-20                  | 2.0E-20
          different | 1234567.891              | 1234567.892
          different | 48.8583700912            | 48.8583700913
          different | 0.0                      | 0.00
          different | 1.10                     | 1.1
          different | 1                        | 1.0
          different | 123456789012345          | 123456789012346
          different | 1.23456789012345E14      | 1.23456789012346E14
          different | 1700000000.123456        | 1700000000.123457
          different | 1.700000000123E9         | 1.700000000124E9
          different | 10:15:30.123456789       | 10:15:30.123456788
          different | 0.123456789012345678     | 0.123456789012345679
          different | v1.12345678901           | v1.12345678902
          different | 1.12345678901.2          | 1.12345678902.2
          different | NaN                      | 1.5
          different | a 0.3                    | b 0.30000000000000004
          """)
  void onlyRoundingIsExcused(String verdict, String spark, String heddle) throws IOException {
    assertThat(runs.text(SPARK, spark).text(HEDDLE, heddle).report()).startsWith(verdict);
  }

  @Test
  void theToleranceCanBeChanged() throws IOException {
    runs.text(SPARK, "1.0E-17 0.5").text(HEDDLE, "-2.0E-17 0.5001");
    assertThat(runs.report(true, new FloatTolerance(1e-3, 0, 0))).startsWith("different");
    assertThat(runs.report(true, new FloatTolerance(0, 0, 1e-12))).startsWith("different");
    assertThat(runs.report(true, new FloatTolerance(1e-3, 0, 1e-12))).startsWith("same");
  }

  @Test
  void aRowExcusesOnlyOneOther() throws IOException {
    runs.text(SPARK, "0.3", "0.7").text(HEDDLE, "0.30000000000000004", "0.29999999999999993");
    assertThat(runs.report())
        .startsWith("different", "Rows only on Spark: 1", "  {out}/part-*: 0.7")
        .contains("Rows only on Heddle: 1");
  }

  /** No key tells these rows apart, and their first numbers differ by rounding alone. */
  @Test
  void manyRowsOfNumbersAloneFindTheirPartners() throws IOException {
    Random noise = new Random(1);
    String[][] sides = new String[2][];
    for (int side = 0; side < 2; side++) {
      sides[side] =
          IntStream.range(0, 50_000)
              .mapToObj(
                  row ->
                      (0.1 + noise.nextDouble() * 1e-12)
                          + ","
                          + Math.sin(row + 1) * (1 + noise.nextDouble() * 5e-10))
              .toArray(String[]::new);
    }
    assertThat(runs.text(SPARK, sides[0]).text(HEDDLE, sides[1]).report()).startsWith("same");
    sides[1][777] = "0.1,1.5";
    assertThat(runs.text(HEDDLE, sides[1]).report())
        .startsWith("different", "Rows only on Spark: 1", "  {out}/part-*: " + sides[0][777]);
  }
}
