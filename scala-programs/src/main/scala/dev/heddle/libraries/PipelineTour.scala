package dev.heddle.libraries

import org.apache.spark.ml.classification._
import org.apache.spark.ml.clustering._
import org.apache.spark.ml.evaluation._
import org.apache.spark.ml.feature.{HashingTF, Tokenizer}
import org.apache.spark.ml.fpm.FPGrowth
import org.apache.spark.ml.recommendation.ALS
import org.apache.spark.ml.regression._
import org.apache.spark.ml.tuning._
import org.apache.spark.ml.{Pipeline, PipelineModel, PipelineStage}
import org.apache.spark.sql.DataFrame
import org.apache.spark.sql.functions._

/** The estimators of `spark.ml`, in pipelines that are saved and loaded, and its tuning. */
object PipelineTour extends Part {
  def run(visit: Visit): Unit = {
    import visit._
    import spark.implicits._
    val data = new Observations(spark)
    import data._
    def learn(name: String, from: => DataFrame = frame)(stages: => Seq[PipelineStage]): Unit =
      check(name) {
        new Pipeline().setStages(stages.toArray).fit(from).save(path(name))
        PipelineModel.load(path(name)).transform(from).drop(from.columns.tail: _*)
      }
    def kinds = frame.withColumn("label", $"kind")
    def targets = frame.withColumn("label", $"target")
    def terms = Seq(
      new Tokenizer().setInputCol("text").setOutputCol("words"),
      new HashingTF().setInputCol("words").setOutputCol("terms").setNumFeatures(8)
    )

    learn("logistic")(terms :+ new LogisticRegression().setFeaturesCol("terms").setMaxIter(3))
    learn("multinomial", kinds)(Seq(new LogisticRegression().setMaxIter(3).setRegParam(0.1)))
    learn("svm")(Seq(new LinearSVC().setMaxIter(3)))
    learn("naiveBayes", kinds)(Seq(new NaiveBayes().setModelType("gaussian")))
    learn("oneVersusRest", kinds) {
      Seq(new OneVsRest().setClassifier(new LogisticRegression().setMaxIter(2)).setParallelism(2))
    }
    learn("perceptron", kinds) {
      Seq(new MultilayerPerceptronClassifier().setLayers(Array(3, 3, 3)).setMaxIter(3).setSeed(1))
    }
    learn("factorization")(Seq(new FMClassifier().setFactorSize(2).setMaxIter(3).setSeed(1)))
    learn("tree", kinds) {
      Seq(new DecisionTreeClassifier().setCacheNodeIds(true).setCheckpointInterval(2).setSeed(1))
    }
    learn("forest", kinds)(Seq(new RandomForestClassifier().setNumTrees(3).setSeed(1)))
    learn("boosting", targets)(Seq(new GBTRegressor().setMaxIter(3).setMaxDepth(2).setSeed(1)))
    learn("linear", targets)(Seq(new LinearRegression().setRegParam(0.1).setElasticNetParam(0.5)))
    learn("generalized", targets) {
      Seq(new GeneralizedLinearRegression().setFamily("gamma").setLink("log").setMaxIter(3))
    }
    learn("survival") {
      Seq(new AFTSurvivalRegression().setLabelCol("target").setCensorCol("label").setMaxIter(3))
    }
    learn("isotonic", targets)(Seq(new IsotonicRegression()))
    learn("kMeans")(Seq(new KMeans().setK(3).setMaxIter(3).setSeed(1)))
    learn("bisectingKMeans")(Seq(new BisectingKMeans().setK(3).setMaxIter(3).setSeed(1)))
    learn("gaussianMixture")(Seq(new GaussianMixture().setK(2).setMaxIter(3).setSeed(1)))
    learn("topics")(terms :+ new LDA().setFeaturesCol("terms").setK(2).setMaxIter(2).setSeed(1))
    learn("als", ratings.toDF("user", "item", "rating")) {
      val als = new ALS().setRank(2).setMaxIter(3).setNumBlocks(2).setCheckpointInterval(2)
      Seq(als.setImplicitPrefs(true).setSeed(1))
    }
    check("frequentSets") {
      val model = new FPGrowth().setMinSupport(0.2).fit(sentences.map(_.distinct).toDF("items"))
      model.freqItemsets.select(sort_array($"items"), $"freq")
    }
    check("summary") {
      val summary = new LogisticRegression().setMaxIter(3).fit(frame).binarySummary
      (summary.objectiveHistory, summary.areaUnderROC, summary.accuracy, summary.roc)
    }
    check("silhouette") {
      new ClusteringEvaluator().evaluate(frame.withColumn("prediction", $"kind"))
    }
    check("crossValidation") {
      val logistic = new LogisticRegression().setMaxIter(2)
      new CrossValidator()
        .setEstimator(logistic)
        .setEstimatorParamMaps(
          new ParamGridBuilder().addGrid(logistic.regParam, Array(0.01, 1.0)).build()
        )
        .setEvaluator(new BinaryClassificationEvaluator())
        .setNumFolds(2)
        .setParallelism(2)
        .setSeed(1)
        .fit(frame)
        .save(path("validated"))
      val model = CrossValidatorModel.load(path("validated"))
      (model.avgMetrics, model.transform(frame).select("id", "probability"))
    }
    check("validationSplit") {
      val linear = new LinearRegression()
      new TrainValidationSplit()
        .setEstimator(linear)
        .setEstimatorParamMaps(new ParamGridBuilder().addGrid(linear.fitIntercept).build())
        .setEvaluator(new RegressionEvaluator())
        .setSeed(1)
        .fit(targets)
        .validationMetrics
    }
  }
}
