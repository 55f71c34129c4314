package dev.heddle.scalaexamples

import org.apache.spark.{SparkConf, SparkContext}
import scala.collection.mutable
import scala.util.Try

/** Reports on a shop's made-up orders, with case classes, a broadcast, a join and groups. */
object Orders {
  final case class Order(customer: Int, item: String, quantity: Int)
  final case class Customer(name: String, city: Option[String])

  private val Prices = Map("yarn" -> 4.5, "reed" -> 30.0, "shuttle" -> 12.0, "bobbin" -> 0.8)

  private def parse(line: String): Option[Order] = line.split(',').map(_.trim).toList match {
    case List(customer, item, quantity) => Try(Order(customer.toInt, item, quantity.toInt)).toOption
    case _ => None
  }

  def main(args: Array[String]): Unit = {
    val context = new SparkContext(new SparkConf().setAppName("Orders"))
    val prices = context.broadcast(Prices)
    val items = Prices.keys.toVector.sorted
    val orders = context
      .parallelize(1 to 1000, 4)
      .map(number => Seq[Any](number % 7, items(number % items.size), 1 + number % 5).mkString(","))
      .flatMap(line => parse(line))
      .cache()
    val customers = context.parallelize(
      Seq(1 -> Customer("Ada", Some("Leeds")), 2 -> Customer("Joseph", Some("Lyon")))
    )

    val spent = orders
      .map(order => (order.customer, order.quantity * prices.value(order.item)))
      .reduceByKey(_ + _)
    val byCity = spent
      .leftOuterJoin(customers)
      .map { case (_, (amount, customer)) => (customer.flatMap(_.city), amount) }
      .groupByKey()
      .mapValues(_.sum)
    for ((city, amount) <- byCity.sortBy(-_._2).collect()) {
      println(f"${city.getOrElse("elsewhere")}%-10s $amount%9.2f")
    }

    val buyers = orders
      .keyBy(_.item)
      .aggregateByKey(mutable.Set.empty[Int])(_ += _.customer, _ ++= _)
      .collectAsMap()
    val popularity = orders.map(_.item).countByValue()
    for (item <- items) {
      println(s"$item: ${popularity(item)} orders from ${buyers(item).size} customers")
    }
    context.stop()
  }
}
