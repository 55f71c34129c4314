package dev.heddle.libraries

import dev.heddle.scalaprograms.Patience
import java.io.File
import java.util.concurrent.Executors
import org.apache.spark.TaskContext
import org.apache.spark.sql.functions._
import org.apache.spark.sql.internal.SQLConf
import org.apache.spark.sql.{DataFrame, SparkSession}
import scala.concurrent.duration._
import scala.concurrent.{Await, ExecutionContext, Future}

/** Several sessions and threads, and queries that are cancelled. */
object SessionTour extends Part {
  def run(visit: Visit): Unit = {
    import visit._
    import spark.implicits._
    val shop = new Shop(spark)
    import shop._

    /** Starts the body on a thread of its own, and gives a way to wait for its value. */
    def aside[T](body: => T): () => T = {
      val thread = ExecutionContext.fromExecutorService(Executors.newSingleThreadExecutor())
      val value = Future(body)(thread)
      thread.shutdown()
      () => Await.result(value, 2.minutes)
    }

    /** Cancels a query once one of its tasks runs. The task ends only if it is killed. */
    def cancelled(name: String, mark: => Unit, cancel: => Unit)(query: DataFrame => Any): Unit =
      check(name) {
        val (started, ended) = (new File(s"$scratch/$name-1"), new File(s"$scratch/$name-2"))
        val endless = spark.range(0, 1, 1, 1).map { id =>
          started.createNewFile()
          try Patience.until(TaskContext.get().isInterrupted())
          finally ended.createNewFile()
          id.toInt
        }
        val failure = aside {
          mark
          FailureTour.failure(query(endless.toDF("customer")))
        }
        Patience.until(started.exists())
        cancel
        Patience.until(ended.exists())
        (failure(), sales.count())
      }

    check("sessions") {
      val other = spark.newSession()
      other.conf.set("spark.sql.session.timeZone", "Asia/Tokyo")
      sales.createOrReplaceGlobalTempView("everywhere")
      def times(session: SparkSession) =
        session.sql("SELECT DISTINCT string(timestamp_seconds(id % 2)) FROM global_temp.everywhere")
      (times(spark), times(other), other.catalog.tableExists("sales"))
    }
    check("settingsInTasks") {
      context.setLocalProperty("loom", "jacquard")
      try
        withSettings("spark.sql.caseSensitive" -> true) {
          val seen = spark.range(0, 2, 1, 2).map { id =>
            (id, SQLConf.get.caseSensitiveAnalysis, TaskContext.get().getLocalProperty("loom"))
          }
          Exact(spark.range(2).join(broadcast(seen), $"id" === $"_1"))
        }
      finally context.setLocalProperty("loom", null)
    }
    check("threads") {
      val shared = sales.join(customers, "customer").cache()
      val results = (1 to 6).map { number =>
        aside {
          val session = spark.newSession()
          session.conf.set("spark.sql.shuffle.partitions", number.toLong)
          session.conf.set("spark.sql.adaptive.enabled", number % 2 == 0)
          val own = session.range(0, 999, 1, 3).groupBy(col("id") % number).count()
          (Exact(own), Exact(shared.groupBy($"id" % number).sum("price")))
        }
      }
      try results.map(_())
      finally shared.unpersist()
    }
    cancelled("cancelGroup", context.setJobGroup("g", "", true), context.cancelJobGroup("g")) {
      _.collect()
    }
    cancelled("cancelMapStage", context.addJobTag("t"), context.cancelJobsWithTag("t")) {
      _.groupBy("customer").count().collect()
    }
    cancelled("cancelBroadcast", context.setJobGroup("b", ""), context.cancelJobGroup("b")) {
      endless => sales.join(broadcast(endless), "customer").collect()
    }
    cancelled("cancelWrite", (), context.cancelAllJobs())(_.write.parquet(path("cancelled")))
  }
}
