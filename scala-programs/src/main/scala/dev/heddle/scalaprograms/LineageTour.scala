package dev.heddle.scalaprograms

import dev.heddle.scalaprograms.Report._
import java.nio.file.Path
import java.util.concurrent.LinkedBlockingQueue
import org.apache.spark._
import org.apache.spark.rdd.RDD
import org.apache.spark.scheduler.{SparkListener, SparkListenerJobStart}

/** What each operator's `dependencies` show, and the lines that RDDs, jobs and errors name. */
object LineageTour extends Part {
  def run(context: SparkContext, scratch: Path): Unit = {
    operators(context)
    callSites(context)
  }

  /** The whole graph above an RDD, with the partitions that each narrow dependency maps. */
  def lineage(rdd: RDD[_]): String = {
    val parents = rdd.dependencies.map { dependency =>
      def mapped(narrow: NarrowDependency[_]) =
        rdd.partitions.indices.map(narrow.getParents(_).mkString("+")).mkString("[", ",", "]")
      val kind = dependency match {
        case _: OneToOneDependency[_] => "one"
        case range: RangeDependency[_] => "range" + mapped(range)
        case narrow: NarrowDependency[_] => "narrow" + mapped(narrow)
        case shuffle: ShuffleDependency[_, _, _] =>
          val traits = Seq(
            "combined" -> shuffle.mapSideCombine,
            "aggregated" -> shuffle.aggregator.nonEmpty,
            "sorted" -> shuffle.keyOrdering.nonEmpty
          )
          traits
            .filter(_._2)
            .map(_._1)
            .mkString(s"shuffle[${shuffle.partitioner.numPartitions} ", " ", "]")
      }
      s"$kind ${lineage(dependency.rdd)}"
    }
    s"${rdd.getNumPartitions}${partitioner(rdd).take(1)}${parents.mkString("(", ", ", ")")}"
  }

  private def operators(context: SparkContext): Unit = {
    val numbers = context.parallelize(1 to 6, 3)
    val pairs = context.parallelize(Seq(1 -> 1, 2 -> 2, 3 -> 3), 2)
    val placed = pairs.partitionBy(Remainder(2))
    val operators = Seq[(String, () => RDD[_])](
      "parallelize" -> (() => numbers),
      "range" -> (() => context.range(0, 4, 1, 2)),
      "emptyRDD" -> (() => context.emptyRDD[Int]),
      "map, flatMap and filter" -> (() => placed.filter(_ => true).flatMap(Seq(_)).map(_._1)),
      "mapPartitions and glom" -> (() => numbers.mapPartitions(identity).glom()),
      "collect" -> (() => numbers.collect { case 1 => 2 }),
      "keyBy, mapValues and keys" -> (() =>
        numbers.keyBy(-_).mapValues(-_).flatMapValues(Seq(_)).keys
      ),
      "sample" -> (() => placed.sample(false, 0.5, 1)),
      "randomSplit" -> (() => placed.randomSplit(Array(1, 1), 1)(0)),
      "sampleByKey" -> (() => placed.sampleByKey(false, Map(1 -> 1.0), 1)),
      "pipe" -> (() => numbers.pipe("cat")),
      "barrier" -> (() => numbers.barrier().mapPartitions(identity)),
      "union" -> (() => numbers.union(pairs.keys).union(numbers)),
      "union of placed rows" -> (() => placed.union(placed)),
      "cartesian" -> (() => numbers.cartesian(pairs)),
      "zip" -> (() => numbers.zip(numbers)),
      "zipPartitions" -> (() => placed.zipPartitions(pairs, pairs, true)((a, _, _) => a)),
      "zipWithIndex" -> (() => numbers.zipWithIndex().zipWithUniqueId()),
      "coalesce" -> (() => numbers.coalesce(2)),
      "repartition" -> (() => numbers.repartition(2)),
      "distinct" -> (() => numbers.distinct(2)),
      "distinct of placed rows" -> (() => placed.distinct()),
      "groupBy" -> (() => numbers.groupBy(_ % 2)),
      "sortBy" -> (() => numbers.sortBy(-_)),
      "intersection" -> (() => numbers.intersection(numbers)),
      "subtract" -> (() => numbers.subtract(numbers)),
      "reduceByKey" -> (() => pairs.reduceByKey(_ + _)),
      "reduceByKey of placed rows" -> (() => placed.reduceByKey(_ + _)),
      "aggregateByKey" -> (() => pairs.aggregateByKey(0)(_ + _, _ + _).foldByKey(0, 3)(_ + _)),
      "groupByKey" -> (() => pairs.groupByKey().groupByKey()),
      "countApproxDistinctByKey" -> (() => pairs.countApproxDistinctByKey()),
      "cogroup" -> (() => pairs.cogroup(placed, pairs)),
      "join" -> (() => pairs.join(placed)),
      "outer joins" -> (() =>
        pairs.leftOuterJoin(pairs).rightOuterJoin(pairs).fullOuterJoin(pairs)
      ),
      "subtractByKey" -> (() => placed.subtractByKey(pairs)),
      "sortByKey" -> (() => pairs.sortByKey()),
      "repartitionAndSortWithinPartitions" -> (() =>
        pairs.repartitionAndSortWithinPartitions(Remainder(3))
      ),
      "sorting within placed partitions" -> (() =>
        placed.repartitionAndSortWithinPartitions(Remainder(2))
      ),
      "filterByRange" -> (() => pairs.sortByKey().filterByRange(3, 3))
    )
    for ((name, make) <- operators) show(s"lineage of $name")(lineage(make()))
    show("a dependency holds the parent itself")(
      (
        numbers.map(-_).dependencies.head.rdd eq numbers,
        placed.dependencies.head.rdd eq pairs,
        placed.dependencies.head eq placed.dependencies.head
      )
    )
    show("lineage after a local checkpoint") {
      val cut = placed.mapValues(-_).localCheckpoint()
      cut.count()
      try lineage(cut)
      finally cut.unpersist()
    }
  }

  private def sites(text: String) = "\\w+ at \\w+\\.scala:\\d+".r.findAllIn(text).toList

  private def callSites(context: SparkContext): Unit = {
    val numbers = context.parallelize(1 to 4, 2)
    val sums = numbers.keyBy(_ % 2).reduceByKey(_ + _)
    show("toString")(
      Seq(numbers, sums, numbers.distinct(), sums.join(sums)).map(rdd => sites(rdd.toString))
    )
    show("toDebugString")(sites(sums.toDebugString))
    show("the stages' names") {
      val names = new LinkedBlockingQueue[List[String]]
      val listener = new SparkListener {
        override def onJobStart(job: SparkListenerJobStart): Unit =
          if (job.properties.getProperty("watched") != null)
            names.add(job.stageInfos.map(_.name).toList.sorted)
      }
      context.addSparkListener(listener)
      context.setLocalProperty("watched", "yes")
      try {
        sums.values.sum()
        sums.lookup(1)
        List(names.take(), names.take())
      } finally {
        context.setLocalProperty("watched", null)
        context.removeSparkListener(listener)
      }
    }
    show("a task's error") {
      try numbers.map(1 / _ / 0).count()
      catch {
        case thrown: SparkException =>
          val top = thrown.getCause.getStackTrace.head
          (
            thrown.getCause.getClass,
            top.getFileName,
            top.getLineNumber,
            thrown.getMessage.contains(s"LineageTour.scala:${top.getLineNumber}")
          )
      }
    }
  }
}

/** The ids of RDDs count from 0 in each context. */
object IdTour extends Standalone {
  def run(scratch: Path): Unit = for (_ <- 1 to 2) withContext() { context =>
    show("ids") {
      val numbers = context.parallelize(1 to 4)
      val pairs = numbers.keyBy(_ % 2)
      pairs.count()
      Seq(numbers, pairs, pairs.reduceByKey(_ + _), new Squares(context, 2), numbers ++ numbers)
        .map(_.id)
    }
  }
}
