package dev.heddle.programs.pipelines

import org.apache.spark.api.java.JavaPairRDD
import org.apache.spark.rdd.RDD
import scala.collection.JavaConverters._
import scala.reflect.ClassTag

/**
 * Rows as Scala sees them. `K` and `V` stand for the types that were drawn, and a step that imports
 * these members passes the tags and the ordering that a program would pass for those types.
 */
private final class Typed(val rows: Rows, val pipeline: Pipeline) {
  type K
  type V

  val draws: Draws = pipeline.draws
  val pairs: RDD[(K, V)] = of(rows)
  implicit val keyTag: ClassTag[K] = tag(rows.key)
  implicit val valueTag: ClassTag[V] = tag(rows.value)
  implicit val ordering: Ordering[K] = rows.key match {
    case kind: ScalaKind[_] => kind.ordering.asInstanceOf[Ordering[K]]
    case _ => null
  }

  def partner(): RDD[(K, V)] = of(draws.partnerOf(rows))

  /** Takes pairs of the same types. */
  def next(pairs: RDD[(K, V)]): Rows = rows.`with`(java(pairs))

  /** Takes pairs with values of any type. */
  def digesting[T](pairs: RDD[(K, T)]): Rows = rows.digesting(java(pairs))

  def java[T](pairs: RDD[(K, T)]): JavaPairRDD[AnyRef, AnyRef] =
    JavaPairRDD.fromRDD(pairs.asInstanceOf[RDD[(AnyRef, AnyRef)]])

  /** Sums up as much of a group as is the same on both engines. */
  def summary: Iterable[_] => Long = {
    val digest = rows.order.digest
    group => digest.ofAll(group.asJava)
  }

  private def of(rows: Rows) = rows.pairs.rdd.asInstanceOf[RDD[(K, V)]]

  private def tag[T](of: ValueType): ClassTag[T] = (of match {
    case kind: ScalaKind[_] => kind.tag
    case _ => ClassTag.AnyRef
  }).asInstanceOf[ClassTag[T]]
}

/** A step that is written in Scala. */
private final class ScalaStep(name: String, prepare: Rows => Rows)(body: Typed => Rows)
    extends Step {
  def apply(rows: Rows, pipeline: Pipeline): Rows = body(new Typed(prepare(rows), pipeline))
  override def toString: String = name
}
