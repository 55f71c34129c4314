package dev.heddle.benchmarks.libraries

import dev.heddle.benchmarks.RddJob
import dev.heddle.examples.benchmark.Data
import org.apache.spark.mllib.feature.{PCA, StandardScaler}
import org.apache.spark.mllib.linalg.Vectors
import org.apache.spark.mllib.stat.Statistics

/** Finds odd machines with MLlib's RDD API: scaling, principal components and rank correlation. */
object Vibrations extends RddJob {
  private val Sensors = 40

  def run(data: Data): AnyRef = {
    val readings = generate(data, 500000) { (_, random) =>
      val causes = Array.fill(3)(random.nextGaussian())
      Vectors.dense(Array.tabulate(Sensors)(at => causes(at % 3) * at + random.nextDouble() * 30))
    }.cache()
    val scaled =
      new StandardScaler(withMean = true, withStd = true).fit(readings).transform(readings)
    val components = new PCA(3).fit(scaled)
    val unexplained = scaled.map { reading =>
      math.pow(Vectors.norm(reading, 2), 2) - math.pow(
        Vectors.norm(components.transform(reading), 2),
        2
      )
    }
    val loudest = readings.map(reading => Vectors.dense(reading.toArray.takeRight(4)))
    val figures = components.explainedVariance.toArray ++ unexplained.top(3) :+
      Statistics.corr(loudest, "spearman")(0, 3)
    figures.map(rounded).toList
  }
}
