package dev.heddle.scalaprograms

import dev.heddle.scalaprograms.Report._
import java.nio.file.Path
import java.sql.{Connection, ResultSet}
import java.util.Properties
import org.apache.spark.{SparkContext, TaskContext}
import org.apache.spark.api.java.JavaSparkContext
import org.apache.spark.rdd.JdbcRDD

/** Queries H2. Each connection has a database of its own, in memory. */
object JdbcTour extends Part {
  val Squares = "SELECT X, NULLIF(X * X, 9) FROM SYSTEM_RANGE(-5, 20) WHERE X BETWEEN ? AND ?"
  private val Bounds = "SELECT CAST(? AS BIGINT), CAST(? AS BIGINT)"

  def connect(): Connection = new org.h2.Driver().connect("jdbc:h2:mem:", new Properties)

  def run(context: SparkContext, scratch: Path): Unit = {
    val squares = new JdbcRDD(context, () => connect(), Squares, 1, 10, 3, _.getLong(2))
    show("rows")(
      (squares, squares.take(2), squares.getPartitions.length, HadoopTour.lineage(squares))
    )
    show("arrays")(new JdbcRDD[Array[Object]](context, () => connect(), Squares, -1, 4, 2))
    show("null rows")(new JdbcRDD(context, () => connect(), Squares, 2, 4, 1, _.getString(2)))
    for (
      (lowest, highest, count) <- Seq(
        (1L, 2L, 4),
        (Long.MinValue, Long.MaxValue, 3),
        (5L, -5L, 3),
        (1L, 9L, 0)
      )
    )
      show("bounds") {
        new JdbcRDD(
          context,
          () => connect(),
          Bounds,
          lowest,
          highest,
          count,
          JdbcRDD.resultSetToObjectArray
        ).collect()
      }
    refused("bad query", "Syntax error")(
      new JdbcRDD(context, () => connect(), "SELEKT", 1, 2, 1, _ => 1).count()
    )

    val java = new JavaSparkContext(context)
    val factory = new JdbcRDD.ConnectionFactory { def getConnection: Connection = connect() }
    show("Java's arrays")(JdbcRDD.create(java, factory, Squares, 1, 4, 2).rdd)
    show("Java's rows")(
      JdbcRDD.create[Int](java, factory, Squares, 1, 4, 2, (row: ResultSet) => row.getInt(1)).rdd
    )

    val closed = context.collectionAccumulator[Boolean]
    val watched = () => {
      val connection = connect()
      TaskContext.get().addTaskCompletionListener[Unit](_ => closed.add(connection.isClosed))
      connection
    }
    val rows = new JdbcRDD(context, watched, Squares, 1, 10, 1, _.getInt(1))
    show("closed")((rows.first(), rows.count(), closed.value))
  }
}
