package dev.heddle.benchmarks.libraries

import dev.heddle.benchmarks.FrameJob
import dev.heddle.examples.benchmark.Data
import org.apache.spark.ml.Pipeline
import org.apache.spark.ml.classification.NaiveBayes
import org.apache.spark.ml.feature.{HashingTF, IDF, RegexTokenizer, StopWordsRemover}

/** Sorts posts into topics, by a pipeline of TF-IDF and naive Bayes. */
object Topics extends FrameJob {
  final case class Post(id: Long, label: Int, text: String)

  override def prepare(data: Data): Unit = data.writeOnce(
    "posts",
    spark
      .createDataFrame(generate(data, 200000) { (number, random) =>
        val topic = random.nextInt(8)
        val jargon = Seq.fill(3)(word(1000 + topic * 100 + random.nextInt(300)))
        val text = (words(random, 40) ++ jargon).grouped(9).map(_.mkString("The ", " ", "."))
        Post(number, topic, text.mkString(" "))
      })
      .write
      .parquet(_)
  )

  def query(data: Data): AnyRef = {
    val posts = spark.read.parquet(data.input("posts"))
    val stages = Array(
      new RegexTokenizer().setInputCol("text").setOutputCol("tokens").setPattern("\\W+"),
      new StopWordsRemover().setInputCol("tokens").setOutputCol("terms"),
      new HashingTF().setInputCol("terms").setOutputCol("counts").setNumFeatures(1 << 16),
      new IDF().setInputCol("counts").setOutputCol("features").setMinDocFreq(2),
      new NaiveBayes()
    )
    val model = new Pipeline().setStages(stages).fit(posts.where("id % 5 > 0"))
    digest(model.transform(posts.where("id % 5 = 0")).groupBy("label", "prediction").count())
  }
}
