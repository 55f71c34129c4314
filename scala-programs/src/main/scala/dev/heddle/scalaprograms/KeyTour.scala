package dev.heddle.scalaprograms

import dev.heddle.scalaprograms.Report._
import java.nio.file.Path
import org.apache.spark._
import org.apache.spark.rdd.RDD

/** Partitioners, where keys are placed, and the keys and closures that are refused. */
object KeyTour extends Part {
  case object Selvedge

  def run(context: SparkContext, scratch: Path): Unit = {
    placement(context)
    partitioners(context)
    arrayKeys(context)
    closures(context.parallelize(1 to 4, 2))
  }

  private def placement(context: SparkContext): Unit = {
    val kinds = Seq[(String, Int => Any)](
      "tuples" -> (number => (number, s"$number")),
      "specialised tuples" -> (number => (number, number / 2.0)),
      "nested tuples" -> (number => (number.toLong << 33, (number, null), 'c')),
      "case classes" -> (Yarn("red", _)),
      "options and objects" -> (number =>
        Seq(Some(number), None, Selvedge, Left(number))(number % 4)
      ),
      "lists and vectors" -> (number => if (number < 4) List(number, 1) else Vector(number - 4, 1)),
      "sets and maps" -> (number => if (number < 4) Set(number, 9) else Map(number -> 9)),
      "big numbers" -> (number => if (number < 4) BigInt(number) << 70 else BigDecimal(number) / 4),
      "negative numbers" -> (number => if (number < 4) -number.toLong else -number.toDouble),
      "symbols" -> (number => Symbol(s"s$number"))
    )
    for ((name, key) <- kinds) show(s"$name as keys") {
      val counts =
        context.parallelize(0 until 16, 2).map(number => key(number % 8) -> 1).reduceByKey(_ + _, 5)
      val direct = (0 until 8).map(number => new HashPartitioner(5).getPartition(key(number)))
      (counts, direct, counts.lookup(key(3)))
    }
  }

  private def partitioners(context: SparkContext): Unit = {
    val hash = new HashPartitioner(3)
    show("HashPartitioner")(
      (
        hash.numPartitions,
        Seq[Any](null, -1, "warp").map(hash.getPartition),
        hash == new HashPartitioner(3),
        hash == Remainder(3),
        hash.hashCode
      )
    )
    refused("HashPartitioner of less than none", "cannot be negative")(new HashPartitioner(-1))

    val pairs = context.parallelize(1 to 12, 2).keyBy(identity)
    def places(partitioner: Partitioner) =
      (partitioner.numPartitions, (0 to 13).map(partitioner.getPartition))
    val rising = new RangePartitioner(3, pairs, true)
    val hinted = new RangePartitioner(3, pairs, false, 40)
    show("RangePartitioner")(
      (
        places(rising),
        places(hinted),
        rising.samplePointsPerPartitionHint,
        hinted.samplePointsPerPartitionHint
      )
    )
    show("RangePartitioner with few keys")(
      (
        places(new RangePartitioner(30, pairs, true)),
        places(new RangePartitioner(3, pairs.filter(_ => false), true))
      )
    )
    show("RangePartitioner's equality") {
      val twin = new RangePartitioner(3, pairs, true)
      (rising == twin, rising.hashCode == twin.hashCode, rising == hinted)
    }
    show("partitionBy ranges")(pairs.partitionBy(hinted))
    show("defaultPartitioner") {
      val wide = context.parallelize(1 to 12, 40).keyBy(identity)
      Seq(
        Partitioner.defaultPartitioner(pairs, wide),
        Partitioner.defaultPartitioner(pairs.partitionBy(hash), pairs.partitionBy(Remainder(5))),
        Partitioner.defaultPartitioner(pairs.partitionBy(Remainder(5)), wide),
        Partitioner.defaultPartitioner(pairs.partitionBy(Remainder(3)), wide)
      ).map(chosen => (chosen.getClass.getSimpleName, chosen.numPartitions))
    }
  }

  private def arrayKeys(context: SparkContext): Unit = {
    val arrays = context.parallelize(1 to 4, 2).map(number => Array(number % 2))
    val pairs = arrays.map(_ -> 1)
    val byFirst = new ByFirst
    def no(name: String)(step: => Any): Unit = refused(s"$name of array keys", "array")(step)
    no("reduceByKey")(pairs.reduceByKey(_ + _))
    no("reduceByKey by a partitioner")(pairs.reduceByKey(byFirst, _ + _))
    no("groupByKey")(pairs.groupByKey())
    no("partitionBy")(pairs.partitionBy(new HashPartitioner(2)))
    no("cogroup")(pairs.cogroup(pairs))
    no("join")(pairs.join(pairs))
    no("distinct")(arrays.distinct())
    no("countByValue")(arrays.countByValue())
    no("countByValueApprox")(arrays.countByValueApprox(60000))
    no("reduceByKeyLocally")(pairs.reduceByKeyLocally(_ + _))
    show("array keys placed by their contents")(pairs.partitionBy(byFirst))
  }

  private final class ByFirst extends Partitioner {
    def numPartitions: Int = 2
    def getPartition(key: Any): Int = key.asInstanceOf[Array[Int]](0)
  }

  private def returning(numbers: RDD[Int]): Int = {
    numbers.map(number => if (number > 9) return number else number)
    0
  }

  private def closures(numbers: RDD[Int]): Unit = {
    val lock = new Object
    refused("return in a closure", "Return statements aren't allowed")(returning(numbers))
    refused("a closure that cannot be written", "Task not serializable")(
      numbers.map(_ + lock.hashCode)
    )
    refused("an RDD within a task", "lacks a SparkContext")(
      numbers.map(_ => numbers.count()).collect()
    )
    show("a closure is copied when its job starts") {
      var offset = 1
      val moved = numbers.map(_ + offset)
      offset = 10
      val first = moved.collect()
      offset = 100
      (first, moved.collect())
    }
    show("each task has its own copy of a closure") {
      var calls = 0
      (numbers.map { _ => calls += 1; calls }.collect(), calls)
    }
  }
}
