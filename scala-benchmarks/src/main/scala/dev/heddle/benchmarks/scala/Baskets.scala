package dev.heddle.benchmarks.scala

import dev.heddle.benchmarks.RddJob
import dev.heddle.examples.benchmark.Data

/** Finds the products most often bought with each product, from the pairs in every basket. */
object Baskets extends RddJob {
  final case class Item(product: Int, quantity: Int)
  final case class Basket(id: Long, coupon: Option[String], items: List[Item])
  final case class Suggestion(product: Int, confidence: Double)

  def run(data: Data): AnyRef = {
    val catalogue = data.scaled(20000)
    val baskets = generate(data, 500000) { (number, random) =>
      val items =
        List.fill(random.nextInt(1, 9))(Item(Data.skewed(random, catalogue), random.nextInt(4)))
      Basket(number, if (random.nextInt(10) == 0) Some("STAFF") else None, items)
    }
    val bought = baskets
      .filter(!_.coupon.contains("STAFF"))
      .map(_.items.collect { case Item(product, quantity) if quantity > 0 => product }.distinct)
      .cache()
    val alone = bought.flatMap(_.map((_, 1))).reduceByKey(_ + _)
    val pairs = for {
      products <- bought
      first <- products
      second <- products if first != second
    } yield ((first, second), 1)
    val suggestions = pairs
      .reduceByKey(_ + _)
      .collect { case ((first, second), together) if together > 1 => (first, (second, together)) }
      .join(alone)
      .mapValues { case ((other, together), all) => Suggestion(other, together.toDouble / all) }
      .groupByKey()
      .mapValues(_.toList.sortBy(next => (-next.confidence, next.product)).take(5))
    digest(suggestions).toString
  }
}
