package dev.heddle.scalaprograms

import org.apache.spark._
import org.apache.spark.programs.Insider
import org.apache.spark.rdd.RDD
import scala.reflect.ClassTag

/** A partition that carries the numbers that it stands for. */
final class Span(val index: Int, val numbers: Range) extends Partition

/** A source of its own, of three squares to a partition, keyed by the partition. */
class Squares(context: SparkContext, slices: Int) extends RDD[(Int, Int)](context, Nil) {
  override val partitioner: Option[Partitioner] = Some(Remainder(slices))

  override protected def getPartitions: Array[Partition] =
    Array.tabulate(slices)(index => new Span(index, 3 * index until 3 * index + 3))

  override protected def getPreferredLocations(split: Partition): Seq[String] =
    if (split.index == 0) Seq("localhost") else Nil

  def compute(split: Partition, task: TaskContext): Iterator[(Int, Int)] =
    split.asInstanceOf[Span].numbers.iterator.map(number => split.index -> number * number)
}

/** Reverses each of its parent's partitions, which it shares. */
final class Reversed[T: ClassTag](previous: RDD[T]) extends RDD[T](previous) {
  override val partitioner: Option[Partitioner] = firstParent[T].partitioner

  override protected def getPartitions: Array[Partition] = firstParent[T].partitions

  def compute(split: Partition, task: TaskContext): Iterator[T] =
    firstParent[T].iterator(split, task).toList.reverseIterator
}

/** A partition that holds those of its parent that it reads. */
final case class Window(index: Int, parents: Seq[Partition]) extends Partition

/** Follows each of its parent's partitions with the first row of the next. */
final class Overlapping[T: ClassTag](private var previous: RDD[T])
    extends RDD[T](previous.context, Nil) {
  private val slices = previous.getNumPartitions

  override protected def getDependencies: Seq[Dependency[_]] = Seq(new Neighbours(previous, slices))

  override protected def getPartitions: Array[Partition] =
    Array.tabulate(slices)(index =>
      Window(index, previous.partitions.slice(index, index + 2).toList)
    )

  def compute(split: Partition, task: TaskContext): Iterator[T] = {
    val own +: next = split.asInstanceOf[Window].parents
    parent[T](0).iterator(own, task) ++ next.iterator.flatMap(previous.iterator(_, task).take(1))
  }

  override protected def clearDependencies(): Unit = {
    super.clearDependencies()
    previous = null
  }

  def isCleared: Boolean = previous == null
}

private final class Neighbours[T](parent: RDD[T], slices: Int) extends NarrowDependency[T](parent) {
  def getParents(index: Int): Seq[Int] = index until slices.min(index + 2)
}

/** Reads a shuffle of its own, with several of the shuffle's partitions in each of its own. */
final class Gathered[K, V, C](shuffle: ShuffleDependency[K, V, C], width: Int)
    extends RDD[(K, C)](shuffle.rdd.context, Seq(shuffle)) {
  override val partitioner: Option[Partitioner] = Some(shuffle.partitioner).filter(_ => width == 1)

  override protected def getPartitions: Array[Partition] =
    (0 until shuffle.partitioner.numPartitions by width).zipWithIndex.map { case (first, index) =>
      new Span(index, first until shuffle.partitioner.numPartitions.min(first + width))
    }.toArray

  def compute(split: Partition, task: TaskContext): Iterator[(K, C)] = {
    val numbers = split.asInstanceOf[Span].numbers
    Insider.read(
      dependencies.head.asInstanceOf[ShuffleDependency[K, V, C]],
      numbers.start,
      numbers.end,
      task
    )
  }
}

object Gathered {
  def apply[K: ClassTag, V: ClassTag](
      pairs: RDD[(K, V)],
      partitioner: Partitioner,
      width: Int = 1
  ): RDD[(K, V)] =
    new Gathered(new ShuffleDependency[K, V, V](pairs, partitioner), width)
}
