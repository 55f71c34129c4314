package dev.heddle.benchmarks.libraries

import dev.heddle.benchmarks.RddJob
import dev.heddle.examples.benchmark.Data
import org.apache.spark.mllib.fpm.FPGrowth

/** Mines the sets of songs that playlists share, and rules from them, with MLlib's FP-growth. */
object Playlists extends RddJob {
  def run(data: Data): AnyRef = {
    val playlists = generate(data, 500000) { (_, random) =>
      val genre = random.nextInt(30)
      Array.fill(random.nextInt(4, 16))(word(genre * 200 + Data.skewed(random, 200))).distinct
    }.cache()
    // With a support of one playlist, every subset of every playlist would be frequent.
    val support = math.max(0.0005, 5.0 / playlists.count())
    val model =
      new FPGrowth().setMinSupport(support).setNumPartitions(Data.PARTITIONS).run(playlists)
    val sets = model.freqItemsets.cache().map(set => (set.items.toSet, set.freq))
    val rules = model.generateAssociationRules(0.6)
    (digest(sets), digest(rules.map(rule => (rule.antecedent.toSet, rule.consequent.toSet))))
  }
}
