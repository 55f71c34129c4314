package dev.heddle.scalaprograms

import dev.heddle.scalaprograms.Report._
import java.nio.file.Path
import org.apache.spark.programs.Insider
import org.apache.spark.rdd.RDD
import org.apache.spark.{HashPartitioner, SparkContext, TaskContext}
import scala.collection.{immutable, mutable}

/** The context's members that make RDDs from collections, or that run jobs. */
object SourceTour extends Part {
  def run(context: SparkContext, scratch: Path): Unit = {
    collections(context)
    ranges(context)
    unions(context)
    jobs(context)
  }

  private def collections(context: SparkContext): Unit = {
    show("parallelize")(context.parallelize(List(1, 2, 3, 4, 5)))
    show("parallelize, more slices than rows")(context.parallelize(Vector("a", null), 4))
    show("parallelize an array")(context.parallelize(Array(1.5, 2.5, 3.5), 2).glom().collect())
    show("parallelize a stream")(context.parallelize(Stream.from(1).take(5), 2))
    show("parallelize nothing")(context.parallelize(Seq[Yarn](), 2).collect())
    refused("parallelize in no slice", "Positive number")(context.parallelize(1 to 3, 0).count())
    show("parallelize reads its collection at the first action") {
      val numbers = Array(1, 2, 3)
      val view = new immutable.IndexedSeq[Int] {
        def length: Int = numbers.length
        def apply(index: Int): Int = numbers(index)
      }
      val rdd = context.parallelize(view, 2)
      numbers(0) = 10
      val first = rdd.collect()
      numbers(1) = 20
      (first, rdd.collect())
    }
    show("makeRDD")((context.makeRDD(Seq('a', 'b', 'c')), context.makeRDD(1 to 4, 3)))
    show("makeRDD with places") {
      val rdd = context.makeRDD(Seq(1 -> Seq("localhost"), 2 -> Seq[String]()))
      (rdd, rdd.partitions.map(rdd.preferredLocations(_).toList).toList)
    }
    show("emptyRDD") {
      val empty = context.emptyRDD[Int]
      (empty.getNumPartitions, empty.collect(), empty.isEmpty(), empty.fold(1)(_ + _))
    }
  }

  /** The first row of each slice, which a slice of a huge range gives at once. */
  private def starts[T](rdd: RDD[T]) =
    rdd.mapPartitions(rows => Iterator(rows.take(2).mkString(" "))).collect()

  private def ranges(context: SparkContext): Unit = {
    for (range <- Seq(1 to 10, 1 until 10, 10 to 1 by -3, 1 to 0, 5 to 5, 0 until 20 by 7))
      show(s"slices of ${range.mkString(" ")}")(context.parallelize(range, 3).glom().collect())
    show("range to the greatest Int")(context.parallelize(Int.MaxValue - 4 to Int.MaxValue, 2))
    show("range of Longs")(context.parallelize(1L to 20L by 3, 3).glom().collect())
    show("range of characters")(context.parallelize('a' to 'g', 3).glom().collect())
    show("range of BigInts")(context.parallelize(BigInt(1) to BigInt(5), 2))
    show("huge range")(starts(context.parallelize(1 to Int.MaxValue, 3)))
    show("huge falling range")(starts(context.parallelize(2000000000 until 0 by -1, 3)))
    show("huge range of Longs")(starts(context.parallelize(0L until 4000000000000L by 2000, 3)))
    show("range")((context.range(0, 5), context.range(10, 0, -3, 3), context.range(3, 3)))
    show("range, widest")(starts(context.range(Long.MinValue, Long.MaxValue, 3, 4)))
    show("range, at the end")(context.range(Long.MaxValue - 5, Long.MaxValue, 4, 2).collect())
    refused("range without a step", "step cannot be 0")(context.range(0, 5, 0))
  }

  private def unions(context: SparkContext): Unit = {
    val (low, high) = (context.parallelize(1 to 3, 2), context.parallelize(7 to 8, 1))
    show("union")((context.union(Seq(low, high)), context.union(high, low, high)))
    show("union of none")(context.union(Seq[RDD[Int]]()).collect())
    val placed = Seq(low, high).map(_.keyBy(identity).partitionBy(new HashPartitioner(2)))
    show("union of one partitioner")(context.union(placed))
    show("union with an empty RDD")(context.union(placed :+ context.emptyRDD[(Int, Int)]))
    show("union of two partitioners")(placed.head ++ placed(1).partitionBy(Remainder(2)))
  }

  private def jobs(context: SparkContext): Unit = {
    val rdd = context.parallelize(1 to 10, 4)
    val sum = (rows: Iterator[Int]) => rows.sum
    val text = (task: TaskContext, rows: Iterator[Int]) => s"${task.partitionId()}:${rows.sum}"
    def handled[U](job: ((Int, U) => Unit) => Unit) = {
      val results = mutable.Map[Int, U]()
      job(results.update)
      results
    }
    show("runJob")((context.runJob(rdd, sum), context.runJob(rdd, text)))
    show("runJob on some")((context.runJob(rdd, sum, Seq(3, 1)), context.runJob(rdd, text, 1 to 2)))
    show("runJob on none")(context.runJob(rdd, sum, Nil))
    show("runJob on one twice")(context.runJob(rdd, text, Seq(2, 2)))
    show("runJob with a handler")(handled[Int](context.runJob(rdd, sum, _)))
    show("runJob with a handler and the task")(handled[String](context.runJob(rdd, text, _)))
    show("runJob with a handler on some")(handled[String](context.runJob(rdd, text, Seq(3, 0), _)))
    refused("runJob on a missing partition", "non-existent partition")(
      context.runJob(rdd, sum, Seq(4))
    )
    refused("runJob whose handler fails", "handler's fault") {
      context.runJob(
        rdd,
        sum,
        (_: Int, _: Int) => throw new IllegalStateException("handler's fault")
      )
    }
    show("a job has the thread's properties") {
      val properties = Insider.localProperties(context)
      properties.setProperty("warp", "weft")
      try rdd.map(_ => TaskContext.get().getLocalProperty("warp")).first()
      finally properties.remove("warp")
    }
    show("runApproximateJob")(Insider.approximateSizes(rdd))
    show("getPersistentRDDs") {
      val kept = rdd.map(_ + 1).setName("kept").cache()
      val found = context.getPersistentRDDs.get(kept.id).map(_ eq kept)
      kept.unpersist(blocking = true)
      (found, context.getPersistentRDDs.contains(kept.id))
    }
  }
}
