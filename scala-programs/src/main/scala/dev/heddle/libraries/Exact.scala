package dev.heddle.libraries

import java.nio.charset.StandardCharsets.UTF_8
import java.util.UUID
import org.apache.spark.rdd.RDD
import org.apache.spark.sql.{Dataset, Row}
import org.apache.spark.{ml, mllib}

/** Writes values with every digit. Datasets, RDDs, sets and maps are sorted; the rest is not. */
object Exact {
  private val LongestList = 600

  def apply(value: Any): String = text(value, None)

  /** For numbers whose last digits change from one run of Spark to the next. */
  def rounded(value: Any): String = text(value, Some(12))

  private def text(value: Any, places: Option[Int]): String = {
    def of(inner: Any) = text(inner, places)
    value match {
      case rows: Dataset[_] => unordered(rows.collect().asInstanceOf[Array[_]].toSeq.map(of))
      case rows: RDD[_] => unordered(rows.collect().asInstanceOf[Array[_]].toSeq.map(of))
      case row: Row => row.toSeq.map(of).mkString("(", ",", ")")
      case vector: ml.linalg.Vector => of(vector.toArray)
      case vector: mllib.linalg.Vector => of(vector.toArray)
      case matrix: ml.linalg.Matrix => of(matrix.rowIter.toList)
      case matrix: mllib.linalg.Matrix => of(matrix.asML)
      case array: Array[_] => of(array.toSeq)
      case sequence: collection.Seq[_] => s"[${shortened(sequence.toList.map(of))}]"
      case others: Iterable[_] => unordered(others.toList.map(of))
      case tuple: Product if tuple.productArity > 0 =>
        tuple.productIterator.map(of).mkString("(", ",", ")")
      case number: Double if !number.isNaN && !number.isInfinite =>
        places.fold(number.toString)(
          BigDecimal(number).setScale(_, BigDecimal.RoundingMode.HALF_UP).toString
        )
      case _ => String.valueOf(value)
    }
  }

  private def unordered(items: Seq[String]): String = s"{${shortened(items.sorted)}}"

  /** A long list shows its start, its length and a digest of all of it. */
  private def shortened(items: Seq[String]): String = {
    val whole = items.mkString(" ")
    if (whole.length <= LongestList) whole
    else {
      val digest = UUID.nameUUIDFromBytes(whole.getBytes(UTF_8))
      s"${whole.take(LongestList / 3)}... ${items.size} items, $digest"
    }
  }
}
