package dev.heddle.scalaprograms

import dev.heddle.scalaprograms.Report._
import java.nio.file.Path
import org.apache.hadoop.io.compress.GzipCodec
import org.apache.spark.partial.{BoundedDouble, PartialResult}
import org.apache.spark.programs.Insider
import org.apache.spark.rdd.{DoubleRDDFunctions, RDD}
import org.apache.spark.storage.StorageLevel
import org.apache.spark.SparkContext
import scala.collection.mutable.ArrayBuffer
import scala.reflect.ClassTag

/** The actions of `RDD` and `DoubleRDDFunctions`, and the members that describe or keep an RDD. */
object ActionTour extends Part {
  private val Patience = 60000L

  def run(context: SparkContext, scratch: Path): Unit = {
    val numbers = context.parallelize(Seq(5, 3, 9, 1, 7, 3, 8), 3)
    val yarns = numbers.map(number => Yarn("red", number % 2))
    picking(numbers)
    folding(numbers)
    counting(numbers, yarns)
    arrays(context)
    statistics(numbers)
    keeping(numbers)
    saving(yarns, scratch)
  }

  private def picking(numbers: RDD[Int]): Unit = {
    val none = numbers.filter(_ < 0)
    show("collect")((numbers.collect(), numbers.toLocalIterator))
    show("take")((numbers.take(0), numbers.take(4), numbers.take(40), numbers.first()))
    show("top")((numbers.top(2), numbers.takeOrdered(3), numbers.top(0), none.takeOrdered(2)))
    show("top by an ordering")(numbers.takeOrdered(2)(Ordering.by(each => (each % 3, -each))))
    show("max")((numbers.max(), numbers.min(), numbers.max()(Ordering.Int.reverse)))
    show("isEmpty")((numbers.isEmpty(), none.isEmpty()))
    refused("first of none", "empty collection")(none.first())
    refused("max of none", "empty collection")(none.max())
    show("foreach") {
      val total = numbers.context.longAccumulator
      numbers.foreach(total.add(_))
      numbers.foreachPartition(rows => total.add(100L * rows.size))
      total.value
    }
  }

  private def folding(numbers: RDD[Int]): Unit = {
    val none = numbers.filter(_ < 0)
    val many = numbers.context.parallelize(1 to 20, 9)
    show("reduce")((numbers.reduce(_ + _), many.treeReduce(_ + _), many.treeReduce(_ max _, 3)))
    show("reduce of nulls")(numbers.map(_ => null: String).reduce((first, _) => first))
    refused("reduce of none", "empty collection")(none.reduce(_ + _))
    refused("treeReduce of none", "empty collection")(none.treeReduce(_ + _))
    refused("treeReduce without depth", "greater than or equal to 1")(many.treeReduce(_ + _, 0))
    show("fold uses its zero in each partition and once more")(numbers.fold(100)(_ + _))
    show("aggregate copies its zero") {
      val zero = ArrayBuffer(0)
      (numbers.aggregate(zero)(_ += _, _ ++= _).sorted, zero)
    }
    show("treeAggregate")(
      (many.treeAggregate(0L)(_ + _, _ + _), many.treeAggregate(100)(_ + _, _ + _, 3))
    )
    show("treeAggregate on an executor")(
      many.treeAggregate(100, (_: Int) + (_: Int), (_: Int) + (_: Int), 2, true)
    )
  }

  private def bounds(value: BoundedDouble) = (value.mean, value.low, value.high, value.confidence)
  private def exact(result: PartialResult[BoundedDouble]) = bounds(result.getFinalValue())
  private[scalaprograms] def counts[K](result: PartialResult[collection.Map[K, BoundedDouble]]) =
    result.getFinalValue().map { case (key, value) => key -> bounds(value) }

  private def counting(numbers: RDD[Int], yarns: RDD[Yarn]): Unit = {
    show("count")((numbers.count(), exact(numbers.countApprox(Patience))))
    show("countByValue")((numbers.countByValue(), yarns.countByValue()))
    show("countByValueApprox")(
      (counts(numbers.countByValueApprox(Patience)), counts(yarns.countByValueApprox(Patience)))
    )
    val many = numbers.context.parallelize(1 to 5000, 2)
    show("countApproxDistinct")(
      (many.countApproxDistinct(), many.map(each => Yarn("red", each)).countApproxDistinct(6, 0))
    )
    refused("countApproxDistinct, too fine", "must be greater than")(many.countApproxDistinct(0.0))
  }

  private def arrays(context: SparkContext): Unit = {
    def types[T: ClassTag](rows: T*): Unit = {
      val rdd = context.parallelize(rows, 1)
      val anyOrder = Ordering.by((_: T) => 0)
      show(s"arrays of ${implicitly[ClassTag[T]]}")(
        Seq[AnyRef](
          rdd.collect(),
          rdd.take(1),
          rdd.take(0),
          rdd.top(1)(anyOrder),
          rdd.takeSample(false, 0),
          rdd.glom().collect()
        )
          .map(render)
      )
    }
    types(1.toByte)
    types('c')
    types(1L)
    types(1.5f)
    types(true)
    types(())
    types(Option("warp"))
    types(Array(1.toShort))
    types[Any](1)
    types((1, 2.0))
    val objects = context.parallelize(Seq[AnyRef]("warp"), 1)
    show("retag")((objects.collect(), Insider.retag[String](objects).collect()))
    show("toJavaRDD")(
      (objects.toJavaRDD().rdd eq objects, context.parallelize(1 to 2).toJavaRDD().classTag)
    )
  }

  private def statistics(numbers: RDD[Int]): Unit = {
    val doubles = numbers.map(_ / 2.0)
    val none = doubles.filter(_ < 0)
    show("sum")((numbers.sum(), doubles.sum(), none.sum(), new DoubleRDDFunctions(doubles).mean()))
    show("sum of decimals")(numbers.map(BigDecimal(_)).sum())
    show("stats")((doubles.stats().toString, none.mean(), none.variance()))
    show("variance")((doubles.variance(), doubles.popVariance(), doubles.sampleVariance()))
    show("stdev")((doubles.stdev(), doubles.popStdev(), doubles.sampleStdev()))
    show("approximations")(
      (exact(doubles.meanApprox(Patience)), exact(doubles.sumApprox(Patience)))
    )
    show("histogram")((doubles.histogram(3), doubles.map(_ => 1.0).histogram(3)))
    show("histogram of buckets")(
      (doubles.histogram(Array(0.0, 1.5, 4)), doubles.histogram(Array(0.0, 2, 4), true))
    )
    refused("histogram of none", "empty RDD")(none.histogram(2))
    refused("histogram of one bound", "at least two elements")(doubles.histogram(Array(1.0)))
  }

  private def saving(yarns: RDD[Yarn], scratch: Path): Unit = show("saveAsTextFile") {
    val Seq(plain, packed) = Seq("plain", "packed").map(scratch.resolve(_).toUri.toString)
    yarns.saveAsTextFile(plain)
    yarns.saveAsTextFile(packed, classOf[GzipCodec])
    Seq(plain, s"$packed/*.gz").map(yarns.context.textFile(_).collect().sorted)
  }

  private def keeping(numbers: RDD[Int]): Unit = {
    val computed = numbers.context.longAccumulator
    def counted() = numbers.map { each => computed.add(1); each }
    def twice(rdd: RDD[Int]) = {
      computed.reset()
      (rdd.count(), rdd.sum(), computed.value, rdd.getStorageLevel.description)
    }
    show("not kept")(twice(counted()))
    for (
      kept <- Seq(counted().cache(), counted().persist(), counted().persist(StorageLevel.DISK_ONLY))
    )
      show("kept, and then not")(
        (twice(kept), twice(kept.unpersist(true)), kept.unpersist() eq kept)
      )
    val cached = counted().cache()
    refused("another level", "Cannot change storage level")(cached.persist(StorageLevel.DISK_ONLY))
    cached.unpersist()
    show("localCheckpoint") {
      val rdd = counted().localCheckpoint()
      try { (rdd.isCheckpointed, twice(rdd), rdd.isCheckpointed, rdd.getCheckpointFile) }
      finally rdd.unpersist()
    }
    show("cleanShuffleDependencies") {
      val shuffled = counted().repartition(2).map(_ + 1)
      shuffled.count()
      shuffled.cleanShuffleDependencies(blocking = true)
      try twice(shuffled)
      finally shuffled.cleanShuffleDependencies()
    }
    show("names") {
      val rdd = counted()
      val before = rdd.name
      rdd.name = "warp"
      (before, rdd.name, rdd.setName("weft").name, rdd.sparkContext eq rdd.context)
    }
    show("partitions")(
      (
        numbers.getNumPartitions,
        numbers.partitions.map(_.index),
        numbers.partitions eq numbers.partitions
      )
    )
  }
}
