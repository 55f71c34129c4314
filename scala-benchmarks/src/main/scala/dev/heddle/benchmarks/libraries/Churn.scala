package dev.heddle.benchmarks.libraries

import dev.heddle.benchmarks.FrameJob
import dev.heddle.examples.benchmark.Data
import org.apache.spark.ml.Pipeline
import org.apache.spark.ml.classification.{LogisticRegression, LogisticRegressionModel}
import org.apache.spark.ml.feature.{Imputer, OneHotEncoder, StringIndexer, VectorAssembler}

/** Predicts which subscribers leave, by a pipeline of encoders and a logistic regression. */
object Churn extends FrameJob {
  final case class Subscriber(
      id: Long,
      plan: String,
      region: String,
      months: Int,
      complaints: Int,
      hours: Option[Double],
      label: Double
  )

  override def prepare(data: Data): Unit = data.writeOnce(
    "subscribers",
    spark
      .createDataFrame(generate(data, 600000) { (number, random) =>
        val plan = pick(random, "trial", "basic", "family", "premium")
        val (months, complaints, hours) =
          (random.nextInt(60), random.nextInt(5), random.nextDouble(40))
        val risk = complaints - months / 20.0 - hours / 15 + (if (plan == "trial") 2 else 0)
        val left = if (risk + 2 * random.nextGaussian() > 0) 1 else 0
        val known = Some(hours).filter(_ => random.nextInt(10) > 0)
        Subscriber(number, plan, word(Data.skewed(random, 50)), months, complaints, known, left)
      })
      .write
      .parquet(_)
  )

  def query(data: Data): AnyRef = {
    val subscribers = spark.read.parquet(data.input("subscribers"))
    val (indexes, vectors) = (Array("planIndex", "regionIndex"), Array("plans", "regions"))
    val stages = Array(
      new StringIndexer()
        .setInputCols(Array("plan", "region"))
        .setOutputCols(indexes)
        .setHandleInvalid("keep"),
      new OneHotEncoder().setInputCols(indexes).setOutputCols(vectors),
      new Imputer().setInputCol("hours").setOutputCol("usage"),
      new VectorAssembler()
        .setInputCols(Array("months", "complaints", "usage") ++ vectors)
        .setOutputCol("features"),
      new LogisticRegression().setRegParam(0.01).setMaxIter(15).setTol(0)
    )
    val model = new Pipeline().setStages(stages).fit(subscribers.where("id % 5 > 0"))
    val weights = model.stages.last.asInstanceOf[LogisticRegressionModel].coefficients
    val tested = model.transform(subscribers.where("id % 5 = 0"))
    (
      weights.toArray.take(3).map(rounded).toList,
      digest(tested.groupBy("label", "prediction").count())
    )
  }
}
