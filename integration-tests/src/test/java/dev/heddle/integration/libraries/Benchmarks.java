package dev.heddle.integration.libraries;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterables;
import io.trino.tpcds.Results;
import io.trino.tpcds.Session;
import io.trino.tpcds.Table;
import io.trino.tpcds.column.Column;
import io.trino.tpcds.column.ColumnType;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Generates the tables of TPC-H and TPC-DS, beside the queries that the build has unpacked. */
final class Benchmarks {
  static final Path DIRECTORY = Path.of("target/benchmarks").toAbsolutePath();
  private static final double SCALE = 0.01;

  private Benchmarks() {}

  static void generateTpch() throws IOException {
    for (TpchTable<?> table : TpchTable.getTables()) {
      write(
          "tpch",
          table.getTableName(),
          table.getColumns().stream().map(Benchmarks::declaration),
          () ->
              Iterables.transform(
                  table.createGenerator(SCALE, 1, 1), row -> withoutLastSeparator(row)));
    }
  }

  /** Generates the named tables, or all if none is named. */
  static void generateTpcds(String... names) throws IOException {
    Session session = Session.getDefaultSession().withScale(SCALE);
    List<Table> tables =
        names.length == 0 ? Table.getBaseTables() : Stream.of(names).map(Table::getTable).toList();
    for (Table table : tables) {
      write(
          "tpcds",
          table.getName(),
          Stream.of(table.getColumns()).map(Benchmarks::declaration),
          () ->
              Iterables.transform(
                  Results.constructResults(table, session.withTable(table)),
                  rows ->
                      rows.get(0).stream()
                          .map(value -> Objects.toString(value, ""))
                          .collect(joining("|"))));
    }
  }

  private static String withoutLastSeparator(TpchEntity row) {
    String line = row.toLine();
    return line.substring(0, line.length() - 1);
  }

  /** Money is decimal, so that sums do not depend on the order of their terms. */
  private static String declaration(TpchColumn<?> column) {
    return column.getColumnName()
        + switch (column.getType().getBase()) {
          case INTEGER -> " INT";
          case IDENTIFIER -> " BIGINT";
          case DATE -> " DATE";
          case DOUBLE -> " DECIMAL(12,2)";
          case VARCHAR -> " STRING";
        };
  }

  private static String declaration(Column column) {
    ColumnType type = column.getType();
    // The queries use the column's name from before version 2 of the specification.
    return column.getName().replace("c_last_review_date_sk", "c_last_review_date")
        + switch (type.getBase()) {
          case INTEGER -> " INT";
          case IDENTIFIER -> " BIGINT";
          case DATE -> " DATE";
          case DECIMAL ->
              " DECIMAL(%d,%d)"
                  .formatted(type.getPrecision().orElseThrow(), type.getScale().orElseThrow());
          case VARCHAR, CHAR, TIME -> " STRING";
        };
  }

  /** The schema comes last, and so marks a table that an earlier test has finished. */
  private static void write(
      String benchmark, String table, Stream<String> columns, Supplier<Iterable<String>> lines)
      throws IOException {
    Path tables = Files.createDirectories(DIRECTORY.resolve(benchmark).resolve("tables"));
    Path schema = tables.resolve(table + ".schema");
    if (!Files.exists(schema)) {
      Files.write(tables.resolve(table + ".csv"), lines.get());
      Files.writeString(schema, columns.collect(joining(", ")));
    }
  }
}
