package dev.heddle.scalaprograms

import dev.heddle.scalaprograms.Report._
import java.nio.file.Path
import org.apache.spark.rdd.{OrderedRDDFunctions, PairRDDFunctions, RDD}
import org.apache.spark.serializer.KryoSerializer
import org.apache.spark.{HashPartitioner, SparkContext}
import scala.collection.mutable.ArrayBuffer

/** The members of `PairRDDFunctions`, but for its saves, and of `OrderedRDDFunctions`. */
object PairTour extends Part {
  private val two = Remainder(2)

  def run(context: SparkContext, scratch: Path): Unit = {
    val pairs = context.parallelize(Seq(1 -> 10, 2 -> 20, 1 -> 11, 3 -> 30, 4 -> 40, 2 -> 21), 3)
    val words = context.parallelize(Seq(1 -> "warp", 3 -> null, 5 -> "weft", 1 -> "reed"), 2)
    combining(pairs)
    grouping(pairs, words)
    joining(pairs, words)
    looking(pairs)
    ordering(pairs)
  }

  private def combining(pairs: RDD[(Int, Int)]): Unit = {
    val start = (value: Int) => List(value)
    val add = (all: List[Int], value: Int) => (value :: all).sorted
    val merge = (first: List[Int], second: List[Int]) => (first ++ second).sorted
    val kryo = new KryoSerializer(pairs.context.getConf)
    show("reduceByKey")(
      (pairs.reduceByKey(_ + _), pairs.reduceByKey(_ max _, 2), pairs.reduceByKey(two, _ min _))
    )
    show("foldByKey")(
      (pairs.foldByKey(100)(_ + _), pairs.foldByKey(0, 1)(_ + _), pairs.foldByKey(1, two)(_ * _))
    )
    show("foldByKey takes null for 0") {
      val nulls = pairs.context.parallelize(Seq[(Int, Any)]((1, null)), 1)
      nulls.asInstanceOf[RDD[(Int, Int)]].foldByKey(0)(_ + _).map(_.toString)
    }
    show("aggregateByKey")(
      (pairs.aggregateByKey(List(0))(add, merge), pairs.aggregateByKey(0.5, 2)(_ + _, _ + _))
    )
    show("aggregateByKey copies its zero")(
      pairs.aggregateByKey(ArrayBuffer[Int](), two)(_ += _, _ ++= _).mapValues(_.sorted)
    )
    show("combineByKey")(
      (pairs.combineByKey(start, add, merge), pairs.combineByKey(start, add, merge, 2))
    )
    show("combineByKey by a partitioner")(
      (
        pairs.combineByKey(start, add, merge, two),
        pairs.combineByKey(start, add, merge, two, false, kryo)
      )
    )
    show("combineByKeyWithClassTag")(
      (
        pairs.combineByKeyWithClassTag(start, add, merge),
        pairs.combineByKeyWithClassTag(start, add, merge, 1),
        pairs.combineByKeyWithClassTag(start, add, merge, two)
      )
    )
    for (mapSide <- Seq(true, false))
      show(s"combiners made when combining before the shuffle is $mapSide")(
        pairs.combineByKey[Int](
          (_: Int) => 1,
          (made: Int, _: Int) => made,
          (_: Int) + (_: Int),
          two,
          mapSide
        )
      )
    show("reduceByKey of placed rows")(pairs.partitionBy(two).reduceByKey(_ + _))
    show("countApproxDistinctByKey")(
      (pairs.countApproxDistinctByKey(), pairs.countApproxDistinctByKey(0.1, 2))
    )
    show("countApproxDistinctByKey by a partitioner")(
      (pairs.countApproxDistinctByKey(0.1, two), pairs.countApproxDistinctByKey(8, 0, two))
    )
  }

  private def grouping(pairs: RDD[(Int, Int)], words: RDD[(Int, String)]): Unit = {
    val flags = pairs.mapValues(_ > 20)
    show("groupByKey")((pairs.groupByKey(), words.groupByKey(1), pairs.groupByKey(two)))
    show("cogroup")((pairs.cogroup(words), pairs.cogroup(words, 1), pairs.cogroup(words, two)))
    show("cogroup of three")(
      (
        pairs.cogroup(words, flags),
        pairs.cogroup(words, flags, 1),
        pairs.cogroup(words, flags, two)
      )
    )
    show("cogroup of four")(
      (
        pairs.cogroup(words, flags, words),
        pairs.cogroup(words, flags, words, 1),
        pairs.cogroup(words, flags, words, two)
      )
    )
    show("groupWith")(
      (pairs.groupWith(words), pairs.groupWith(words, flags), pairs.groupWith(words, flags, pairs))
    )
    show("subtractByKey")(
      (pairs.subtractByKey(words), pairs.subtractByKey(words, 1), pairs.subtractByKey(words, two))
    )
    show("partitionBy") {
      val placed = pairs.partitionBy(two)
      (placed, placed.partitionBy(Remainder(2)) eq placed)
    }
  }

  /** The null among the words comes out of an outer join as `Some(null)`. */
  private def joining(pairs: RDD[(Int, Int)], words: RDD[(Int, String)]): Unit = {
    show("join")((pairs.join(words), pairs.join(words, 1), pairs.join(words, two)))
    show("leftOuterJoin")(
      (pairs.leftOuterJoin(words), pairs.leftOuterJoin(words, 1), pairs.leftOuterJoin(words, two))
    )
    show("rightOuterJoin")(
      (
        words.rightOuterJoin(pairs),
        words.rightOuterJoin(pairs, 1),
        words.rightOuterJoin(pairs, two)
      )
    )
    show("fullOuterJoin")(
      (words.fullOuterJoin(words), pairs.fullOuterJoin(words, 1), pairs.fullOuterJoin(words, two))
    )
    show("outer join of options")(pairs.leftOuterJoin(words.mapValues(Option(_))))
    show("None is single")(pairs.leftOuterJoin(words).values.collect().count(_._2 eq None))
    show("join takes a side's partitioner")(pairs.join(words.partitionBy(two)))
  }

  private def looking(pairs: RDD[(Int, Int)]): Unit = {
    val placed = pairs.partitionBy(two)
    val yarns = pairs.map { case (key, value) => Yarn("red", key) -> value }
    val fractions = Map(1 -> 0.5, 2 -> 1.0, 3 -> 0.1, 4 -> 0.9)
    val all = fractions.map(_._1 -> 1.0)
    show("keys and values")(
      (placed.keys, placed.values, new PairRDDFunctions(yarns).keys.collect())
    )
    show("mapValues")(
      (placed.mapValues(_ / 2.0), placed.flatMapValues(10 to _ by 15), placed.map(identity))
    )
    show("lookup")(
      (pairs.lookup(1), placed.lookup(2).sorted, placed.lookup(9), yarns.lookup(Yarn("red", 3)))
    )
    show("collectAsMap")(
      (
        pairs.collectAsMap(),
        pairs.collectAsMap().get(9),
        pairs.collectAsMap() == Map(1 -> 11, 2 -> 21, 3 -> 30, 4 -> 40)
      )
    )
    show("reduceByKeyLocally")(yarns.reduceByKeyLocally(_ + _))
    show("countByKey")((pairs.countByKey(), ActionTour.counts(pairs.countByKeyApprox(60000))))
    show("maps that actions give can be captured") {
      val (last, counts) = (pairs.collectAsMap(), pairs.countByKey())
      pairs.keys.map(key => last(key) * counts(key))
    }
    show("sampleByKey")(
      (
        pairs.sampleByKey(false, fractions, 7),
        pairs.sampleByKey(true, fractions, 7),
        pairs.sampleByKey(false, all)
      )
    )
    show("sampleByKeyExact")(
      (pairs.sampleByKeyExact(false, fractions, 7), pairs.sampleByKeyExact(false, all))
    )
  }

  private def ordering(pairs: RDD[(Int, Int)]): Unit = {
    def keys[K, V](rdd: RDD[(K, V)]) = (
      partitioner(rdd),
      rdd.mapPartitions(rows => Iterator(rows.map(_._1).mkString(" "))).collect()
    )
    val sorted = pairs.sortByKey()
    val falling = pairs.sortByKey(ascending = false, 2)
    show("sortByKey")((keys(sorted), keys(falling)))
    show("sortByKey by an implicit ordering") {
      implicit val byWeight: Ordering[Yarn] = Ordering.by(-_.weight)
      keys(pairs.map(pair => Yarn("red", pair._2) -> 0).sortByKey(numPartitions = 2))
    }
    show("sortByKey of options and tuples")(
      keys(pairs.map(pair => (Some(pair._1).filter(_ > 1), -pair._2) -> 0).sortByKey())
    )
    show("sortByKey of doubles")(
      keys(
        pairs.context
          .parallelize(Seq(1.0, Double.NaN, -0.0, 0.0, -1.0), 1)
          .keyBy(identity)
          .sortByKey()
      )
    )
    show("sortByKey of none")(keys(pairs.filter(_ => false).sortByKey()))
    show("repartitionAndSortWithinPartitions")(
      keys(pairs.repartitionAndSortWithinPartitions(new HashPartitioner(2)))
    )
    show("sorting within placed partitions")(
      keys(pairs.partitionBy(two).repartitionAndSortWithinPartitions(two))
    )
    show("filterByRange")(
      (pairs.filterByRange(2, 3), sorted.filterByRange(3, 9), falling.filterByRange(1, 2))
    )
    show("OrderedRDDFunctions")(
      keys(new OrderedRDDFunctions[Int, Int, (Int, Int)](pairs).sortByKey(true, 1))
    )
  }
}
