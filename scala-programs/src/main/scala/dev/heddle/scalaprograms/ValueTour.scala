package dev.heddle.scalaprograms

import java.nio.file.Path
import org.apache.spark.{HashPartitioner, SparkContext}
import org.apache.spark.storage.StorageLevel
import scala.collection.{immutable, mutable}
import scala.util.Try

/** Sends Scala's values along every route, and uses them as keys. */
object ValueTour extends Part {
  import Report._

  sealed abstract class Suit(val rank: Int) extends Serializable
  case object Hearts extends Suit(1)
  case object Spades extends Suit(2)
  object Day extends Enumeration { val Monday, Tuesday = Value }
  object Planet extends Enumeration {
    class Body(val mass: Double) extends Val
    val Earth = new Body(5.9)
  }
  case class Metres(length: Int) extends AnyVal
  case class Card(suit: Suit, day: Day.Value, reach: Metres, notes: List[Option[String]])
  class Cached(val base: Int) extends Serializable {
    lazy val kept: Int = base + 1
    @transient lazy val remade: Int = base + 2
    @transient var dropped: String = "set"
    override def toString = s"Cached($kept, $remade, $dropped)"
  }

  private val singletons: Seq[AnyRef] =
    Seq(None, Nil, Hearts, Day.Tuesday, Planet.Earth, Symbol("s"), Set.empty, Map.empty)

  private def values: Seq[Any] = {
    val words = Seq("BBAa", "x", "AaAa", "BBBB", "y", "AaBB", "z")
    val entries = words.zipWithIndex
    singletons ++
      Seq[Any]((), (1, 2), (1L, 2.5), (-0.0, 3), ('c', true), ("a", 1), (1, "b", 3L), Tuple1(1)) ++
      Seq[Any](
        Some(null),
        Some(Some(Nil)),
        Left(1),
        Right(None),
        Try(1),
        Metres(3),
        new Cached(1)
      ) ++
      Seq[Any](Card(Spades, Day.Monday, Metres(2), List(None, Some("n"))), Day.values) ++
      Seq[Any](BigDecimal("1.50"), BigDecimal(1) / 3, BigInt(7), BigInt(2).pow(90)) ++
      Seq[Any](
        1 to 5,
        0 until 9 by 4,
        1L to 3L,
        words.toList,
        words.toVector,
        (1 to 40).toVector
      ) ++
      Seq[Any](Vector.empty, Array(1, 2).toSeq, Array("a").toSeq, immutable.Queue(1, 2)) ++
      (1 to 7 by 2).flatMap(size => Seq[Any](words.take(size).toSet, entries.take(size).toMap)) ++
      Seq[Any](immutable.HashSet("one"), immutable.HashMap(1 -> 2), immutable.BitSet(1, 70)) ++
      Seq[Any](
        immutable.TreeSet(words: _*),
        immutable.TreeMap(entries: _*)(Ordering.String.reverse)
      ) ++
      Seq[Any](
        immutable.ListMap(entries: _*),
        immutable.ListSet(words: _*),
        immutable.IntMap(1 -> 2)
      ) ++
      Seq[Any](
        mutable.ArrayBuffer(words: _*),
        mutable.ListBuffer(words: _*),
        mutable.Queue(1, 2)
      ) ++
      Seq[Any](mutable.HashSet(words: _*), mutable.HashMap(entries: _*), mutable.BitSet(3)) ++
      Seq[Any](mutable.LinkedHashMap(entries: _*), mutable.LinkedHashSet(words: _*)) ++
      Seq[Any](
        mutable.TreeSet(words: _*),
        mutable.PriorityQueue(1, 3, 2),
        new StringBuilder("text")
      )
  }

  /** A value's class, its text, which shows the order of its elements, and if it is a singleton. */
  private def describe(value: Any): String =
    s"${value.getClass.getName} $value ${singletons.indexWhere(_ eq value.asInstanceOf[AnyRef])}"

  def run(context: SparkContext, scratch: Path): Unit = {
    routes(context, scratch)
    keys(context)
    orders(context)
  }

  private def routes(context: SparkContext, scratch: Path): Unit = {
    def made = context.parallelize(Seq(0), 1).flatMap(_ => values)
    def each(route: String)(texts: Seq[String]) = texts.foreach(text => show(route)(text))
    each("shuffle")(
      made.map((0, _)).partitionBy(new HashPartitioner(1)).values.map(describe).collect().toSeq
    )
    each("cache") {
      val cached = made.persist(StorageLevel.MEMORY_ONLY_SER)
      cached.count()
      try cached.map(describe).collect().toSeq
      finally cached.unpersist(true)
    }
    each("checkpoint") {
      context.setCheckpointDir(scratch.toUri.toString)
      val stored = made
      stored.checkpoint()
      stored.count()
      stored.map(describe).collect().toSeq
    }
    val captured = values
    each("closure")(
      context.parallelize(Seq(0), 1).flatMap(_ => captured.map(describe)).collect().toSeq
    )
    each("result")(made.collect().map(describe).toSeq)
    // Spark hands the driver's own object to a task in the same JVM, so only equality is certain.
    val shared = context.broadcast((singletons, Card(Hearts, Day.Monday, Metres(1), Nil)))
    show("broadcast")(
      context
        .parallelize(Seq(0), 1)
        .map(_ => shared.value._1.map(describe) :+ shared.value._2)
        .collect()
    )
    show("long list")(
      context.parallelize(Seq(200000), 1).map(List.range(0, _)).repartition(2).collect().map(_.last)
    )
  }

  private def keys(context: SparkContext): Unit = {
    val numbers = context.parallelize(0 until 48, 3)
    def placed(name: String)(key: Int => Any) =
      show(name)(numbers.map(number => (key(number % 6), number)).reduceByKey(_ + _, 5))
    placed("pairs of numbers")(n => if (n < 3) (n, n * 7L) else (n / 2.0, -n))
    placed("pairs")(n => (s"key$n", Option(n).filter(_ > 2)))
    placed("triples")(n => (n, (n.toString, n), 'c'))
    placed("case classes")(n => Card(Hearts, Day(n % 2), Metres(n), List(Some(n.toString))))
    placed("singletons")(n => Seq[Any](Hearts, Spades, None, Nil, (), Day.Tuesday)(n))
    placed("collections")(n => if (n < 3) Set(n, 9) else Vector.range(0, n))
    placed("decimals")(n => BigDecimal(n) / 4)

    val pairs = numbers.map(number => (number % 3, number))
    show("greatest")(pairs.reduceByKey(_ max _, 2))
    show("least")(pairs.mapValues(_.toLong).reduceByKey(math.min(_, _), 2))
    show("overflow")(pairs.mapValues(_ + Int.MaxValue / 3).reduceByKey(_ + _, 2))
    val halves = pairs.mapValues(number => (number / 4.0, Int.MaxValue - number))
    show("sums of halves")(halves.reduceByKey((a, b) => (a._1 + b._1, a._2 + b._2), 2))
    val matched: ((Double, Int), (Double, Int)) => (Double, Int) = { case ((a, b), (c, d)) =>
      (a max c, b + d)
    }
    show("matched halves")(halves.reduceByKey(matched, 2))
    show("zero values")(pairs.aggregateByKey(Set.empty[Int], 2)(_ + _ % 4, _ ++ _))
  }

  private def orders(context: SparkContext): Unit = {
    val reals = Seq(1.5, Double.NaN, -0.0, 0.0, -2.0, 7.0, Double.NegativeInfinity, 3.0, 4.0)
    def texts[T](rows: org.apache.spark.rdd.RDD[T]) = rows.map(_.toString).glom().collect()
    show("reals")(texts(context.parallelize(reals, 2).sortBy(identity, true, 3)))
    show("reals falling")(texts(context.parallelize(reals, 2).sortBy(identity, false, 3)))
    val rows = context.parallelize(0 until 30, 2).map(n => (n * 7 % 4 - 2, s"name${n * 11 % 30}"))
    show("by a pair")(texts(rows.sortBy(identity, true, 3)))
    show("by an option")(texts(rows.sortBy(row => (Some(row._1).filter(_ != 0), row._2), false, 3)))
    val mixed = Ordering.by((row: (Int, String)) => (row._2.length, row)).reverse
    show("by a function")(texts(rows.sortBy(identity, true, 3)(mixed, implicitly)))
  }
}

/** The same under Kryo. */
object KryoValueTour extends Standalone {
  def run(scratch: Path): Unit =
    withContext("spark.serializer" -> "org.apache.spark.serializer.KryoSerializer") {
      ValueTour.run(_, scratch)
    }
}
