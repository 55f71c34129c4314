package dev.heddle.benchmarks.scala

import dev.heddle.benchmarks.RddJob
import dev.heddle.examples.benchmark.Data
import java.util.SplittableRandom
import scala.util.Try

/** Compares two days' exports of a price list, whose records hold maps, options and decimals. */
object Reconciliation extends RddJob {
  final case class Article(price: BigDecimal, brand: Option[String], details: Map[String, String])

  sealed trait Change
  case object Added extends Change
  case object Removed extends Change
  final case class Repriced(by: BigDecimal) extends Change
  final case class Edited(detail: String) extends Change

  private def line(number: Long, noise: SplittableRandom): String = {
    val lasting = new SplittableRandom(number)
    def drifting(bound: Int) = lasting.nextInt(bound) + (if (noise.nextInt(20) == 0) 1 else 0)
    val price = if (noise.nextInt(500) == 0) "n/a" else BigDecimal(drifting(99999), 2).toString
    val brand = if (lasting.nextInt(5) == 0) "" else word(lasting.nextInt(300))
    val details = Seq("colour", "size", "fabric").map(name => s"$name=${word(drifting(90))}")
    s"SKU-$number,$price,$brand,${details.mkString(";")}"
  }

  override def prepare(data: Data): Unit =
    for ((day, count) <- Seq("monday" -> 1000000, "tuesday" -> 1040000))
      data.writeOnce(s"prices-$day", generate(data, count)(line).saveAsTextFile(_))

  private def parse(line: String): Option[(String, Article)] = Try {
    val Array(code, price, brand, details) = line.split(',')
    val named = details.split(';').map(_.split('=')).map(pair => pair(0) -> pair(1)).toMap
    code -> Article(BigDecimal(price), Some(brand).filter(_.nonEmpty), named)
  }.toOption

  private def changes(before: Option[Article], after: Option[Article]): Seq[Change] =
    (before, after) match {
      case (Some(old), Some(now)) =>
        val edits =
          for ((name, text) <- now.details if old.details(name) != text) yield Edited(name)
        edits.toSeq ++ Some(Repriced(now.price - old.price)).filter(_.by != 0)
      case (None, _) => Seq(Added)
      case _ => Seq(Removed)
    }

  def run(data: Data): AnyRef = {
    def prices(day: String) = lines(data, s"prices-$day").flatMap(parse(_))
    val byBrand = prices("monday")
      .fullOuterJoin(prices("tuesday"))
      .values
      .flatMap { case (before, after) =>
        changes(before, after).map((after.orElse(before).flatMap(_.brand), _))
      }
      .aggregateByKey(Map.empty[Change, Int])(
        (counts, change) => counts.updated(change, counts.getOrElse(change, 0) + 1),
        (counts, more) => counts ++ more.transform((change, n) => counts.getOrElse(change, 0) + n)
      )
    digest(byBrand).toString
  }
}
