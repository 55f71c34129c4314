package dev.heddle.benchmarks.heavy

import dev.heddle.benchmarks.RddJob
import dev.heddle.examples.benchmark.Data

/** Prices American options on binomial trees, and sums what each desk would lose in a crash. */
object OptionPrices extends RddJob {
  final case class Put(desk: String, spot: Double, strike: Double, volatility: Double, days: Int)

  private val Steps = 200
  private val Rate = 0.03

  private def price(put: Put): Double = {
    val years = put.days / 365.0 / Steps
    val up = math.exp(put.volatility * math.sqrt(years))
    val growth = math.exp(Rate * years)
    val chanceUp = (growth - 1 / up) / (up - 1 / up)
    val payoffs = Array.tabulate(2 * Steps + 1) { level =>
      math.max(put.strike - put.spot * math.pow(up, level - Steps), 0)
    }
    val values = Array.tabulate(Steps + 1)(node => payoffs(2 * node))
    for (step <- Steps - 1 to 0 by -1) {
      var node = 0
      while (node <= step) {
        val held = (chanceUp * values(node + 1) + (1 - chanceUp) * values(node)) / growth
        values(node) = math.max(held, payoffs(Steps - step + 2 * node))
        node += 1
      }
    }
    values(0)
  }

  def run(data: Data): AnyRef =
    generate(data, 200000) { (_, random) =>
      Put(
        desk = word(random.nextInt(6)),
        spot = random.nextDouble(80, 120),
        strike = random.nextInt(16, 25) * 5,
        volatility = random.nextDouble(0.1, 0.6),
        days = random.nextInt(7, 720)
      )
    }.map(put => (put.desk, price(put.copy(spot = put.spot * 0.8)) - price(put)))
      .reduceByKey(_ + _)
      .mapValues(rounded)
      .collect()
      .sortBy(_._1)
      .toList
}
