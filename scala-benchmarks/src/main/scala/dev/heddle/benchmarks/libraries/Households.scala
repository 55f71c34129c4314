package dev.heddle.benchmarks.libraries

import dev.heddle.benchmarks.RddJob
import dev.heddle.examples.benchmark.Data
import org.apache.spark.graphx.{Edge, Graph}

/** Joins accounts that share a card, a device or an address, by GraphX's connected components. */
object Households extends RddJob {
  final case class Account(name: String, spent: Long)

  def run(data: Data): AnyRef = {
    val accounts = generate(data, 400000) { (number, random) =>
      (number, Account(word(random.nextInt(100000)), random.nextInt(5000)))
    }
    val count = data.scaled(400000)
    val links = generate(data, 600000) { (_, random) =>
      // A link stays among twelve accounts, so the number of steps does not grow with the scale.
      val first = random.nextInt(count)
      val second = (first / 12 * 12 + random.nextInt(12)).toLong * 7919 % count
      Edge(first.toLong * 7919 % count, second, pick(random, "card", "device", "address", "wifi"))
    }
    val graph = Graph(accounts, links, Account("closed", 0)).subgraph(_.attr != "wifi")
    val households = graph
      .connectedComponents()
      .vertices
      .innerJoin(graph.vertices)((_, household, account) => (household, (1, account.spent)))
      .values
      .reduceByKey((first, second) => (first._1 + second._1, first._2 + second._2))
    (digest(households), households.values.top(3).toList)
  }
}
