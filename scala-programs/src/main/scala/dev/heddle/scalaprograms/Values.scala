package dev.heddle.scalaprograms

import org.apache.spark.Partitioner

/** A case class for which there is no `Ordering`. */
final case class Yarn(colour: String, weight: Int)

/** Places a whole number by its remainder. */
final case class Remainder(numPartitions: Int) extends Partitioner {
  def getPartition(key: Any): Int = key.asInstanceOf[Int] % numPartitions
}
