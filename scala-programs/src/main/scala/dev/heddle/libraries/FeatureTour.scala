package dev.heddle.libraries

import org.apache.spark.ml.feature._
import org.apache.spark.ml.linalg.Vectors
import org.apache.spark.ml.stat._
import org.apache.spark.ml.{Pipeline, PipelineModel, PipelineStage}
import org.apache.spark.sql.functions._

/** The features and statistics of `spark.ml`. Fitted features are saved and loaded. */
object FeatureTour extends Part {
  def run(visit: Visit): Unit = {
    import visit._
    lazy val frame = new Observations(spark).frame
    def feature(name: String)(stages: => Seq[PipelineStage]): Unit = check(name) {
      new Pipeline().setStages(stages.toArray).fit(frame).save(path(name))
      val result = PipelineModel.load(path(name)).transform(frame)
      result.drop(frame.columns.tail: _*)
    }
    def words = new Tokenizer().setInputCol("text").setOutputCol("words")

    feature("categories") {
      Seq(
        new StringIndexer().setInputCol("colour").setOutputCol("index"),
        new OneHotEncoder().setInputCol("index").setOutputCol("hot"),
        new VectorAssembler().setInputCols(Array("hot", "target")).setOutputCol("assembled"),
        new VectorIndexer().setInputCol("assembled").setMaxCategories(3)
      )
    }
    feature("text") {
      Seq(
        words,
        new StopWordsRemover().setInputCol("words").setOutputCol("kept"),
        new CountVectorizer().setInputCol("kept").setOutputCol("counts"),
        new IDF().setInputCol("counts")
      )
    }
    feature("word2Vec") {
      Seq(words, new Word2Vec().setInputCol("words").setVectorSize(3).setSeed(1))
    }
    feature("scalers") {
      Seq(
        new StandardScaler().setInputCol("features").setWithMean(true),
        new MinMaxScaler().setInputCol("features"),
        new MaxAbsScaler().setInputCol("features"),
        new RobustScaler().setInputCol("features")
      )
    }
    feature("principalComponents")(Seq(new PCA().setInputCol("features").setK(2)))
    feature("quantiles") {
      Seq(
        new QuantileDiscretizer().setInputCol("target").setNumBuckets(4),
        new Imputer().setInputCol("kind").setMissingValue(2).setStrategy("median")
      )
    }
    feature("formula") {
      Seq(new RFormula().setFormula("target ~ colour * kind").setFeaturesCol("f").setLabelCol("l"))
    }
    feature("selectors") {
      Seq(
        new VarianceThresholdSelector().setVarianceThreshold(1.6).setOutputCol("varied"),
        new UnivariateFeatureSelector()
          .setFeatureType("continuous")
          .setLabelType("categorical")
          .setSelectionThreshold(1)
          .setOutputCol("telling")
      )
    }
    feature("statement") {
      Seq(
        new SQLTransformer().setStatement("SELECT *, rank() OVER (ORDER BY target) FROM __THIS__")
      )
    }
    check("neighbours") {
      val hashing = new BucketedRandomProjectionLSH()
      val model = hashing.setInputCol("features").setBucketLength(2).setSeed(1).fit(frame)
      (
        model.approxSimilarityJoin(frame, frame, 0.4).select("datasetA.id", "datasetB.id"),
        model.approxNearestNeighbors(frame, Vectors.dense(1, 2, 3), 3).select("id")
      )
    }
    check("summarizer") {
      frame.groupBy("kind").agg(Summarizer.metrics("mean", "variance").summary(col("features")))
    }
    check("correlation")(Exact.rounded(Correlation.corr(frame, "features", "spearman")))
    check("libSvm") {
      frame.select("label", "features").write.format("libsvm").save(path("svm"))
      spark.read.format("libsvm").load(path("svm"))
    }
  }
}
