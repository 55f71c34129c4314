package dev.heddle.scalaprograms

import java.util.Locale
import org.apache.spark.SparkException
import org.apache.spark.rdd.RDD

/** Prints results, a line each, in a form that does not depend on what Spark leaves open. */
object Report {

  /** Shows all that it throws as unexpected, so that a mistake cannot pass on both engines. */
  def show(name: String)(value: => Any): Unit = {
    val text =
      try render(value)
      catch {
        case thrown: Throwable =>
          thrown.printStackTrace()
          s"UNEXPECTED $thrown"
      }
    println(s"$name: ${text.replace("\n", "\\n")}")
  }

  /** Shows the kind of exception, whose message or whose cause's must have the given words. */
  def refused(name: String, words: String)(step: => Any): Unit = show(name) {
    try {
      step
      throw new AssertionError("nothing was thrown")
    } catch {
      case thrown: Exception if s"$thrown ${thrown.getCause}".contains(words) =>
        kind(thrown.getClass)
    }
  }

  /** Both engines have private subclasses of the JDK's exceptions. */
  private def kind(thrown: Class[_]): String =
    if (thrown.getName.matches("(java|scala|org.apache.hadoop)\\..*")) thrown.getName
    else if (thrown == classOf[SparkException]) thrown.getName
    else kind(thrown.getSuperclass)

  /**
   * An RDD shows its partitioner and each partition's rows, sorted. Groups, sets and maps are
   * sorted too; other sequences, iterators and arrays keep their order. Arrays show their type.
   */
  def render(value: Any): String = value match {
    case rdd: RDD[_] =>
      val partitions = rdd.mapPartitions(rows => Iterator(sorted(rows.toList))).collect()
      partitioner(rdd) + partitions.mkString("[", ", ", "]")
    case array: Array[_] => array.getClass.getComponentType.getSimpleName + render(array.toSeq)
    case group: Iterable[_] if group.getClass.getName.matches("(org.apache.spark|dev.heddle).*") =>
      sorted(group)
    case sequence: collection.Seq[_] => sequence.map(render).mkString("[", ", ", "]")
    case iterator: Iterator[_] => render(iterator.toList)
    case unordered: Iterable[_] => sorted(unordered)
    case product: Product if product.productArity > 0 =>
      product.productIterator
        .map(render)
        .mkString(product.productPrefix.replaceAll("^Tuple.*", "") + "(", ",", ")")
    case number: Double => "%.9f".formatLocal(Locale.ROOT, number)
    case _ => String.valueOf(value)
  }

  def partitioner(rdd: RDD[_]): String = rdd.partitioner.fold("")(_.getClass.getSimpleName)

  def sorted(values: Iterable[_]): String =
    values.iterator.map(render).toList.sorted.mkString("{", " ", "}")
}
