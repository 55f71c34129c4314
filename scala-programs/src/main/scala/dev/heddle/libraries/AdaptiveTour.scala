package dev.heddle.libraries

import org.apache.spark.sql.execution.adaptive.AQEShuffleReadExec
import org.apache.spark.sql.execution.exchange.ShuffleExchangeExec
import org.apache.spark.sql.execution.joins._
import org.apache.spark.sql.execution.{FileSourceScanExec, LocalTableScanExec}
import org.apache.spark.sql.functions._

/** Each check fails unless the plan changed in the way that it is named for. */
object AdaptiveTour extends Part {
  def run(visit: Visit): Unit = {
    import visit._
    import spark.implicits._
    val shop = new Shop(spark)
    import shop._
    spark.conf.unset("spark.sql.shuffle.partitions")
    def numbers(count: Int) = spark.range(0, count, 1, 6)
    // Two rows in three have the key 0.
    def skewed = numbers(30000)
      .select(
        when($"id" % 3 === 0, $"id" % 100).otherwise(0).as("key"),
        xxhash64($"id").as("noise")
      )
    def keys = numbers(100).select($"id".as("key"), ($"id" * 2).as("double"))
    def smallPartitions[T](body: => T) = withSettings(
      "spark.sql.autoBroadcastJoinThreshold" -> -1,
      "spark.sql.shuffle.partitions" -> 10,
      "spark.sql.adaptive.skewJoin.skewedPartitionThresholdInBytes" -> "20k",
      "spark.sql.adaptive.advisoryPartitionSizeInBytes" -> "20k"
    )(body)
    // The planner takes this for large, and its shuffle turns out small.
    def fewOfMany = numbers(2000000).filter($"id" % 20000 === 0).select(($"id" / 20000).as("key"))
    def switched = numbers(2000000)
      .select(($"id" % 50000).cast("double").as("key"), $"id")
      .filter($"id" % 7 === 0)
      .join(fewOfMany, "key")

    check("coalescing") {
      Plans.having(sales.groupBy("customer").sum("price")) { case read: AQEShuffleReadExec =>
        read.isCoalescedRead
      }
    }
    check("skewedJoin") {
      smallPartitions(Plans.having(skewed.join(keys, "key")) { case join: SortMergeJoinExec =>
        join.isSkewJoin
      })
    }
    check("skewedHashJoin") {
      val joined = keys.hint("shuffle_hash").join(skewed, Seq("key"), "right")
      smallPartitions(Plans.having(joined) { case join: ShuffledHashJoinExec => join.isSkewJoin })
    }
    check("skewedRebalance") {
      skewed.createTempView("skewed")
      smallPartitions(Plans.having(spark.sql("SELECT /*+ REBALANCE(key) */ * FROM skewed")) {
        case read: AQEShuffleReadExec => read.hasSkewedPartition
      })
    }
    check("switchToBroadcast") {
      val joined = switched
      require(joined.queryExecution.sparkPlan.exists(_.isInstanceOf[SortMergeJoinExec]))
      Plans.having(joined) { case _: BroadcastHashJoinExec => true }
    }
    check("localRead")(Plans.having(switched) { case read: AQEShuffleReadExec => read.isLocalRead })
    check("switchToHashJoin") {
      withSettings(
        "spark.sql.autoBroadcastJoinThreshold" -> -1,
        "spark.sql.adaptive.maxShuffledHashJoinLocalMapThreshold" -> "64m"
      )(Plans.having(sales.join(customers, "customer")) { case _: ShuffledHashJoinExec => true })
    }
    check("emptyStage") {
      val nobody = customers.filter(length($"name") > 99)
      smallPartitions(Plans.having(sales.join(nobody, "customer")) { case plan =>
        plan.isInstanceOf[LocalTableScanExec] || plan.nodeName == "EmptyRelation"
      })
    }
    check("partitionPruning") {
      sales.write.partitionBy("fibre").parquet(path("sales"))
      Seq(("wool", 1), ("silk", 2)).toDF("fibre", "grade").write.parquet(path("grades"))
      val grades = spark.read.parquet(path("grades")).filter($"grade" === 2)
      Plans.having(spark.read.parquet(path("sales")).join(grades, "fibre")) {
        case scan: FileSourceScanExec =>
          scan.partitionFilters.mkString.contains("dynamicpruning") &&
          scan.metrics("numPartitions").value == 1
      }
    }
    check("metrics") {
      val totals = sales.groupBy("customer").count()
      totals.collect()
      val counts = Seq("shuffleRecordsWritten", "recordsRead", "dataSize", "numPartitions")
      Plans.pick(totals) {
        case exchange: ShuffleExchangeExec => counts.map(exchange.metrics(_).value)
        case plan if plan.metrics.contains("numOutputRows") =>
          (plan.nodeName, plan.metrics("numOutputRows").value)
      }
    }
  }
}
