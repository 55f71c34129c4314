package dev.heddle.scalaprograms

import dev.heddle.scalaprograms.LineageTour.lineage
import dev.heddle.scalaprograms.Report._
import java.nio.file.Path
import org.apache.spark._
import org.apache.spark.rdd._
import org.apache.spark.serializer.KryoSerializer

/** The classes from which Spark builds its operators, and which programs may use too. */
object BuildingBlockTour extends Part {
  private val listing = Aggregator[Int, Int, List[Int]](
    List(_),
    (all, next) => (next :: all).sorted,
    (a, b) => (a ++ b).sorted
  )

  def run(context: SparkContext, scratch: Path): Unit = {
    val pairs = context.parallelize(Seq(3 -> 30, 1 -> 10, 2 -> 20, 1 -> 11, 4 -> 40, 3 -> 31), 3)
    shuffled(pairs)
    coGrouped(pairs)
    narrow(pairs)
    withinTasks(pairs)
  }

  /** A pair that is no tuple. */
  final case class Entry(_1: Int, _2: Int) extends Product2[Int, Int]

  private def shuffled(pairs: RDD[(Int, Int)]): Unit = {
    def plain() = new ShuffledRDD[Int, Int, Int](pairs, Remainder(2))
    def listed() = new ShuffledRDD[Int, Int, List[Int]](pairs, Remainder(2)).setAggregator(listing)
    show("ShuffledRDD")((plain(), plain().prev eq pairs, lineage(plain())))
    show("ShuffledRDD, sorted")(plain().setKeyOrdering(Ordering.Int.reverse).keys.glom().collect())
    show("ShuffledRDD, aggregated")((listed(), listed().setMapSideCombine(true)))
    show("ShuffledRDD, aggregated and sorted")(
      listed().setMapSideCombine(true).setKeyOrdering(Ordering.Int.reverse).collect()
    )
    show("ShuffledRDD of other products")(
      new ShuffledRDD[Int, Int, Int](pairs.map(pair => Entry(pair._1, pair._2)), Remainder(2))
    )
    show("ShuffledRDD with another parent") {
      val rdd = plain()
      rdd.prev = pairs.mapValues(-_)
      rdd
    }
    show("ShuffledRDD with a serializer") {
      val kryo = new KryoSerializer(pairs.context.getConf)
      val rdd = new ShuffledRDD[Int, Unwritable, Unwritable](
        pairs.mapValues(new Unwritable(_)),
        Remainder(2)
      ).setSerializer(kryo)
      (
        rdd.mapValues(_.number),
        rdd.dependencies.head.asInstanceOf[ShuffleDependency[_, _, _]].serializer eq kryo
      )
    }
    refused("ShuffledRDD that combines with nothing", "without Aggregator")(
      plain().setMapSideCombine(true).count()
    )
    show("operators that give a ShuffledRDD")(
      Seq(
        pairs.partitionBy(Remainder(2)),
        pairs.reduceByKey(_ + _),
        pairs.groupByKey(),
        pairs.sortByKey()
      ).map(_.isInstanceOf[ShuffledRDD[_, _, _]])
    )
  }

  /** Only Kryo can write it. */
  final class Unwritable(val number: Int)

  private def coGrouped(pairs: RDD[(Int, Int)]): Unit = {
    def groups(rdd: CoGroupedRDD[Int]) = rdd.mapValues(_.map(sorted).toList)
    val placed = pairs.filter(_._1 > 2).partitionBy(Remainder(2))
    show("CoGroupedRDD") {
      val rdd = new CoGroupedRDD[Int](Seq(pairs, placed, pairs, placed, pairs), Remainder(2))
      (groups(rdd), rdd.rdds.size, lineage(rdd))
    }
    show("CoGroupedRDD with other parents and a serializer") {
      val rdd = new CoGroupedRDD[Int](Seq(pairs, pairs), Remainder(2))
      rdd.rdds = Seq(pairs.mapValues(new Unwritable(_)))
      rdd.setSerializer(new KryoSerializer(pairs.context.getConf)).mapValues(_.map(_.size).toList)
    }
  }

  private def narrow(pairs: RDD[(Int, Int)]): Unit = {
    val placed = pairs.partitionBy(Remainder(2))
    show("UnionRDD") {
      val rdd = new UnionRDD(pairs.context, Seq(placed, placed))
      (rdd, rdd.rdds.map(_ eq placed), lineage(rdd), (pairs ++ pairs).isInstanceOf[UnionRDD[_]])
    }
    show("UnionRDD with other parents") {
      val rdd = new UnionRDD(pairs.context, Seq(placed))
      rdd.rdds = Seq(pairs, placed)
      rdd
    }
    show("PartitionPruningRDD") {
      val rdd = new PartitionPruningRDD(pairs, _ != 1)
      (rdd, rdd.partitions.map(_.index), lineage(rdd), PartitionPruningRDD.create(placed, _ == 1))
    }
    show("PartitionPruningRDD computes only what it keeps") {
      val guarded = pairs.mapPartitionsWithIndex((index, rows) =>
        if (index == 2) rows.map(_ -> index) else sys.error("pruned")
      )
      PartitionPruningRDD.create(guarded, _ == 2).map(_ -> TaskContext.getPartitionId())
    }
  }

  private def withinTasks(pairs: RDD[(Int, Int)]): Unit = {
    val aggregator = listing
    show("Aggregator") {
      val Aggregator(start, add, merge) = aggregator
      val Some(parts) = Aggregator.unapply(aggregator)
      // The compiler would turn a direct call of `apply` into one of the constructor.
      val twin = Some(Aggregator).get(start, add, merge)
      (
        aggregator.mergeCombiners(
          aggregator.mergeValue(aggregator.createCombiner(2), 1),
          parts._1(0)
        ),
        twin == aggregator.copy(),
        twin.hashCode == aggregator.hashCode,
        twin.productArity
      )
    }
    show("Aggregator in a task")(pairs.coalesce(1).mapPartitions { rows =>
      val task = TaskContext.get()
      val once = aggregator.combineValuesByKey(rows, task).toList
      aggregator.combineCombinersByKey((once ++ once).iterator, task)
    })
    show("InterruptibleIterator")(pairs.mapPartitions { rows =>
      val watched = new InterruptibleIterator(TaskContext.get(), rows)
      Iterator(
        (
          watched.context eq TaskContext.get(),
          watched.delegate eq rows,
          watched.hasNext,
          watched.next(),
          watched.map(_._2).toList
        )
      )
    })
  }
}
