package dev.heddle.libraries

import java.nio.file.Files
import org.apache.spark.SparkThrowable
import org.apache.spark.sql.functions._

/** What failing queries throw, which programs catch by class and by error class. */
object FailureTour extends Part {

  /** The class of what the step throws and of each cause, with Spark's error class and state. */
  def failure(step: => Any): Seq[String] = {
    val thrown =
      try {
        step
        throw new AssertionError("nothing was thrown")
      } catch { case exception: Exception => exception }
    Iterator.iterate[Throwable](thrown)(_.getCause).takeWhile(_ != null).toList.map {
      case known: SparkThrowable =>
        s"${known.getClass.getName}/${known.getErrorClass}/${known.getSqlState}"
      case other => other.getClass.getName
    }
  }

  final class Snapped extends RuntimeException("The thread snapped")

  def run(visit: Visit): Unit = {
    import visit._
    import spark.implicits._
    val shop = new Shop(spark)
    import shop._
    def fails(name: String)(step: => Any): Unit = check(name)(failure(step))
    def refused(name: String)(query: String): Unit = fails(name)(spark.sql(query).collect())
    val snap = udf((id: Long) => if (id == 7) throw new Snapped else id)
    spark.conf.set("spark.sql.ansi.enabled", true)

    refused("syntax")("SELECT FROM WHERE (")
    refused("column")("SELECT colour FROM sales")
    refused("division")("SELECT 1 / (id - 7) FROM sales")
    refused("castInMapStage")("SELECT sum(int(fibre)) FROM sales GROUP BY day")
    refused("overflowInReducer")("SELECT count(*) * 9223372036854775807 FROM sales GROUP BY day")
    refused("inSubquery")("SELECT (SELECT max(1 / (id - 7)) FROM sales)")
    refused("manyRows")("SELECT (SELECT id FROM sales)")
    refused("raised")("SELECT assert_true(id < 599, 'too late') FROM sales")
    fails("udf")(sales.select(snap($"id")).collect())
    fails("inBroadcast")(sales.join(broadcast(sales.select(snap($"id").as("id"))), "id").collect())
    fails("closure")(sales.map(row => if (row.getLong(0) == 7) throw new Snapped else 1).collect())
    fails("unserializable") {
      val lock = new Object
      sales.map(_ => lock.hashCode).collect()
    }
    fails("nullInPrimitive")(sales.select("customer").as[Int].map(_ + 1).collect())
    fails("missingPath")(spark.read.parquet(path("nowhere")))
    fails("corruptFile") {
      Files.writeString(scratch.resolve("corrupt"), "This is not Parquet.")
      spark.read.schema("id LONG").parquet(path("corrupt")).collect()
    }
    fails("malformedRecord") {
      Files.writeString(scratch.resolve("malformed"), "1\ntwo\n")
      spark.read.schema("id LONG").option("mode", "FAILFAST").csv(path("malformed")).collect()
    }
    check("write") {
      val thrown = failure(sales.select(snap($"id").as("id")).write.parquet(path("broken")))
      // A task that is still being killed may leave its temporary directory.
      val left = Option(scratch.resolve("broken").toFile.list()).toSeq.flatMap(_.toSeq)
      (thrown, left.filter(_ != "_temporary"))
    }
  }
}
