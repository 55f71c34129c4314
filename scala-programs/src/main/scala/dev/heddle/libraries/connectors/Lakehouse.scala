package dev.heddle.libraries.connectors

import java.nio.file.Path
import org.apache.spark.sql.SparkSession

/** Changes a table of the format that the argument names, `iceberg` or `delta`, and looks back. */
object Lakehouse extends Program {
  override protected def run(spark: SparkSession, scratch: Path, arguments: Seq[String]): Unit = {
    val format = arguments.head
    spark.conf.set("spark.sql.catalog.lake.warehouse", s"file:$scratch/lake")
    val rowLevel =
      if (format == "delta") "'delta.enableDeletionVectors' = 'true'"
      else
        Seq("merge", "update", "delete")
          .map(s => s"'write.$s.mode' = 'merge-on-read'")
          .mkString(",")
    val space = if (format == "delta") "default" else "lake.shop"
    spark
      .range(0, 40, 1, 2)
      .selectExpr("id", "concat('item ', id) name", "CAST(id % 3 AS INT) shelf")
      .createTempView("source")
    Seq(s"$space.copied" -> "'owner.team' = 'shop'", s"$space.marked" -> rowLevel).foreach {
      case (table, properties) =>
        def step(name: String)(statement: String) =
          script(spark, s"$table $name")(s"$statement; SELECT * FROM $table")
        step("created")(
          s"""CREATE TABLE $table USING $format PARTITIONED BY (shelf) TBLPROPERTIES ($properties)
            AS SELECT * FROM source WHERE id < 12"""
        )
        step("appended")(s"INSERT INTO $table SELECT * FROM source WHERE id BETWEEN 12 AND 19")
        step("merged")(
          s"""MERGE INTO $table t USING (SELECT * FROM source WHERE id % 4 = 0) s ON t.id = s.id
            WHEN MATCHED AND s.id = 8 THEN DELETE
            WHEN MATCHED THEN UPDATE SET name = upper(s.name)
            WHEN NOT MATCHED THEN INSERT *"""
        )
        step("updated")(s"UPDATE $table SET name = 'moved', shelf = 5 WHERE id % 7 = 1")
        step("deleted")(s"DELETE FROM $table WHERE id % 5 = 0")
        step("compacted")(
          if (format == "delta") s"OPTIMIZE $table"
          else
            s"CALL lake.system.rewrite_data_files(table => '$table', options => map('rewrite-all', 'true'))"
        )
        val versions =
          if (format == "delta") Seq(0L, 2L)
          else {
            val history =
              spark.sql(s"SELECT snapshot_id FROM $table.history ORDER BY made_current_at")
            Seq(0, 2).map(history.collect()).map(_.getLong(0))
          }
        versions.foreach { version =>
          script(spark, s"$table earlier")(s"SELECT * FROM $table VERSION AS OF $version")
        }
    }
  }
}
