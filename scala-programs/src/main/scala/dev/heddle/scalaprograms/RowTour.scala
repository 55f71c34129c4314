package dev.heddle.scalaprograms

import dev.heddle.scalaprograms.Report._
import java.nio.file.Path
import org.apache.spark._
import org.apache.spark.rdd.{PartitionCoalescer, PartitionGroup, RDD}

/** The transformations of `RDD` and `RDDBarrier`. */
object RowTour extends Part {
  def run(context: SparkContext, scratch: Path): Unit = {
    val numbers = context.parallelize(1 to 12, 3)
    val yarns = numbers.map(number => Yarn(Seq("red", "blue")(number % 2), number % 3))
    rowByRow(numbers)
    byPartition(numbers)
    sets(numbers, yarns)
    placing(numbers, yarns)
    sampling(numbers)
    pipes(numbers)
  }

  private def rowByRow(numbers: RDD[Int]): Unit = {
    show("map")(numbers.map(_ * 1.5))
    show("map to Unit and null")((numbers.map(_ => ()), numbers.map(_ => null: String)))
    show("flatMap")(numbers.flatMap(1 to _ % 3))
    show("flatMap of options")(numbers.flatMap(Option(_).filter(_ > 9)))
    show("flatMap of arrays and strings")(numbers.flatMap(each => Array(s"$each")).flatMap(_.toSeq))
    show("flatMap is lazy")(numbers.flatMap(Iterator.from(_)).take(3))
    show("filter")(numbers.filter(_ % 4 == 0))
    show("collect with a partial function")(numbers.collect { case each if each > 9 => s"#$each" })
    show("keyBy")(numbers.keyBy(_ % 2 == 0))
    show("zipWithIndex")(numbers.filter(_ % 5 != 0).zipWithIndex())
    show("the maps that zipWithIndex runs") {
      val calls = numbers.context.longAccumulator
      (numbers.map { each => calls.add(1); each }.zipWithIndex().count(), calls.value)
    }
    show("zipWithUniqueId")(numbers.zipWithUniqueId())
    show("zip")(numbers.zip(numbers.map(_.toString)))
    refused("zip of unequal partitions", "same number of elements")(
      numbers.zip(numbers.filter(_ > 1)).count()
    )
    refused("zip of unequal numbers", "unequal numbers of partitions")(
      numbers.zip(numbers.coalesce(2)).count()
    )
    show("cartesian")(numbers.filter(_ % 5 == 0).cartesian(numbers.context.parallelize("ab", 2)))
    show("union")((numbers.union(numbers.map(-_)), (numbers ++ numbers).count()))
  }

  private final class Sums extends PartitionEvaluatorFactory[Int, String] {
    def createEvaluator(): PartitionEvaluator[Int, String] = new PartitionEvaluator[Int, String] {
      def eval(index: Int, inputs: Iterator[Int]*): Iterator[String] =
        Iterator(s"$index:${inputs.map(_.sum).mkString("+")}")
    }
  }

  private def byPartition(numbers: RDD[Int]): Unit = {
    val pairs = numbers.keyBy(identity).partitionBy(Remainder(3))
    show("glom")(numbers.glom().collect())
    show("mapPartitions")(
      (numbers.mapPartitions(_.grouped(3).map(_.sum)), pairs.mapPartitions(_.take(0), true))
    )
    show("a known size") {
      val buffered = numbers.mapPartitions(_.toArray.iterator).map(_ + 1)
      buffered.mapPartitions(rows => Iterator((rows.size, rows.size)))
    }
    show("mapPartitionsWithIndex")(
      numbers.mapPartitionsWithIndex((index, rows) => rows.map(_ * index))
    )
    show("mapPartitionsWithIndex keeps a partitioner")(
      pairs.mapPartitionsWithIndex((_, rows) => rows, true)
    )
    show("mapPartitionsWithEvaluator")(numbers.mapPartitionsWithEvaluator(new Sums))
    show("zipPartitionsWithEvaluator")(
      numbers.zipPartitionsWithEvaluator(numbers.map(-_), new Sums)
    )
    show("zipPartitions of two")(pairs.zipPartitions(numbers)((a, b) => Iterator(a.size + b.sum)))
    show("zipPartitions of two, kept")(pairs.zipPartitions(numbers, true)((a, _) => a))
    show("zipPartitions of three")(pairs.zipPartitions(numbers, numbers)((_, b, c) => b.zip(c)))
    show("zipPartitions of three, kept")(
      pairs.zipPartitions(numbers, numbers, true)((a, _, _) => a)
    )
    show("zipPartitions of four")(
      pairs.zipPartitions(numbers, pairs, numbers)((_, b, _, d) => b ++ d)
    )
    show("zipPartitions of four, kept")(
      pairs.zipPartitions(numbers, pairs, numbers, true)((_, _, c, _) => c)
    )

    val two = numbers.context.parallelize(1 to 6, 2)
    show("barrier")(two.barrier().mapPartitions { rows =>
      BarrierTaskContext.get().allGather(rows.sum.toString).iterator
    })
    show("barrier with an index")(
      two.barrier().mapPartitionsWithIndex((index, rows) => rows.map(_ * index))
    )
    show("barrier with an evaluator")(two.barrier().mapPartitionsWithEvaluator(new Sums))
  }

  private def sets(numbers: RDD[Int], yarns: RDD[Yarn]): Unit = {
    val thirds = numbers.map(_ / 3)
    val red = yarns.filter(_.colour == "red")
    show("distinct")((thirds.distinct(), thirds.distinct(2), yarns.distinct(2)))
    show("distinct of placed rows")(thirds.keyBy(identity).partitionBy(Remainder(2)).distinct(2))
    show("intersection")((numbers.intersection(thirds), numbers.intersection(thirds, 2)))
    show("intersection by a partitioner")(
      (numbers.intersection(thirds, Remainder(2)), yarns.intersection(red, new HashPartitioner(2)))
    )
    show("subtract")((thirds.subtract(numbers.map(_ * 2)), numbers.subtract(thirds, 2)))
    show("subtract by a partitioner")(
      (numbers.subtract(thirds, Remainder(2)), yarns.subtract(red, new HashPartitioner(2)))
    )
    show("groupBy")((numbers.groupBy(_ % 4), numbers.groupBy(_ > 3, 2)))
    show("groupBy a partitioner")(yarns.groupBy((yarn: Yarn) => yarn.weight, Remainder(2)))
    show("groupBy keys without an order")(
      yarns.groupBy((yarn: Yarn) => yarn, new HashPartitioner(2)).mapValues(_.size)
    )
    show("a group is a sequence")(numbers.groupBy(_ % 2).mapValues { group =>
      val all = group.asInstanceOf[collection.Seq[Int]]
      (
        all.length,
        all.sorted.toList,
        all(0) % 2,
        group.isEmpty,
        group.map(_ + 1).sum,
        group == group.toList
      )
    })
    show("a group prints")(numbers.filter(_ < 3).groupBy(_ => 0).collect().mkString)
  }

  /** Puts the even partitions in one group, and the odd ones in another. */
  private final class Alternating extends PartitionCoalescer with Serializable {
    def coalesce(most: Int, parent: RDD[_]): Array[PartitionGroup] = {
      val groups = Array(new PartitionGroup(), new PartitionGroup(Some("localhost")))
      parent.partitions.reverse.foreach(each => groups(each.index % most).partitions += each)
      groups.filter(group => group.numPartitions > 0 || group.prefLoc.nonEmpty)
    }
  }

  private def placing(numbers: RDD[Int], yarns: RDD[Yarn]): Unit = {
    show("repartition")((numbers.repartition(4), yarns.repartition(2)))
    show("coalesce")((numbers.coalesce(2), numbers.coalesce(5), yarns.coalesce(4, shuffle = true)))
    show("coalesce by a coalescer") {
      val merged = numbers.coalesce(2, partitionCoalescer = Some(new Alternating))
      (merged.glom().collect(), merged.partitions.map(merged.preferredLocations(_).toList).toList)
    }
    refused("coalesce to nothing", "must be positive")(numbers.coalesce(0))
    show("sortBy")(numbers.sortBy(each => (each % 3, -each)).glom().collect())
    show("sortBy, falling")(numbers.sortBy(_.toString, ascending = false, 2).glom().collect())
    show("sortBy an ordering")(
      yarns.sortBy(_.weight)(Ordering.Int.reverse, implicitly).map(_.weight).collect()
    )
  }

  private def sampling(numbers: RDD[Int]): Unit = {
    show("sample")((numbers.sample(false, 0.5, 7), numbers.sample(true, 1.5, 7)))
    show("sample without a seed")(
      (numbers.sample(false, 1).count(), numbers.sample(true, 0).count())
    )
    refused("sample of less than none", "nonnegative")(numbers.sample(false, -1))
    show("randomSplit")(numbers.randomSplit(Array(2, 1), 7))
    show("randomSplit without a seed")(numbers.randomSplit(Array(1, 1, 1)).map(_.count()).sum)
    show("takeSample")((numbers.takeSample(false, 4, 7), numbers.takeSample(true, 14, 7)))
    show("takeSample without a seed")(
      (numbers.takeSample(false, 20).sorted, numbers.takeSample(true, 0))
    )
  }

  private def pipes(numbers: RDD[Int]): Unit = {
    show("pipe")((numbers.pipe("head -n 1"), numbers.pipe(Seq("tr", "1", "x"))))
    show("pipe with variables")(numbers.pipe("printenv WARP", Map("WARP" -> "weft")))
    show("pipe with printers")(
      numbers
        .pipe(
          Seq("cat"),
          Map[String, String](),
          print => print("first"),
          (row, print) => print(s"<$row>"),
          false,
          16,
          "UTF-8"
        )
        .collect()
    )
    refused("pipe that fails", "exited with status 1")(numbers.pipe("false").count())
  }
}
