package dev.heddle.libraries

import org.apache.spark.SparkContext
import org.apache.spark.mllib.classification._
import org.apache.spark.mllib.clustering._
import org.apache.spark.mllib.feature._
import org.apache.spark.mllib.fpm._
import org.apache.spark.mllib.linalg.Vectors
import org.apache.spark.mllib.optimization._
import org.apache.spark.mllib.recommendation._
import org.apache.spark.mllib.regression._
import org.apache.spark.mllib.tree.configuration.BoostingStrategy
import org.apache.spark.mllib.tree.model._
import org.apache.spark.mllib.tree.{DecisionTree, GradientBoostedTrees, RandomForest}
import org.apache.spark.mllib.util.Saveable

/** The models of MLlib's RDD API. Each is saved and loaded before it is shown. */
object ModelTour extends Part {
  def run(visit: Visit): Unit = {
    import visit._
    val data = new Observations(spark)
    import data._
    def model[M](name: String, load: (SparkContext, String) => M)(train: => Saveable)(
        describe: M => Any
    ): Unit = check(name) {
      train.save(context, path(name))
      describe(load(context, path(name)))
    }
    def documents = new HashingTF(8).transform(sentences).zipWithIndex().map(_.swap)

    model("logistic", LogisticRegressionModel.load) {
      new LogisticRegressionWithLBFGS().run(twoClasses)
    }(model => (model.weights, model.predict(vectors).collect()))
    model("multinomial", LogisticRegressionModel.load) {
      val algorithm = new LogisticRegressionWithLBFGS().setNumClasses(3)
      algorithm.optimizer.setNumIterations(4)
      algorithm.run(threeClasses)
    }(_.weights)
    model("svm", SVMModel.load)(SVMWithSGD.train(twoClasses, 4, 1, 0.01, 0.5))(_.weights)
    model("naiveBayes", NaiveBayesModel.load)(NaiveBayes.train(threeClasses)) { model =>
      (model.labels, model.pi, model.theta)
    }
    check("gradientDescent") {
      GradientDescent.runMiniBatchSGD(
        targets.map(point => (point.label, point.features)),
        new LeastSquaresGradient,
        new L1Updater,
        0.05,
        4,
        0.1,
        1,
        Vectors.zeros(3)
      )
    }
    model("isotonic", IsotonicRegressionModel.load) {
      new IsotonicRegression().run(targets.map(point => (point.label, point.features(0), 1.0)))
    }(model => (model.boundaries, model.predictions))
    model("tree", DecisionTreeModel.load) {
      DecisionTree.trainClassifier(threeClasses, 3, Map.empty[Int, Int], "gini", 3, 16)
    }(_.toDebugString)
    model("forest", RandomForestModel.load) {
      RandomForest.trainRegressor(targets, Map.empty[Int, Int], 3, "sqrt", "variance", 2, 16, 9)
    }(model => (model.totalNumNodes, model.predict(vectors).collect()))
    model("boosting", GradientBoostedTreesModel.load) {
      val strategy = BoostingStrategy.defaultParams("Regression")
      strategy.setNumIterations(3)
      strategy.treeStrategy.setMaxDepth(2)
      GradientBoostedTrees.train(targets, strategy)
    }(_.predict(vectors).collect())
    model("kMeans", KMeansModel.load)(KMeans.train(vectors, 3, 5, "k-means||", 2)) { model =>
      (model.clusterCenters, model.computeCost(vectors))
    }
    model("bisectingKMeans", BisectingKMeansModel.load) {
      new BisectingKMeans().setK(3).setMaxIterations(3).setSeed(2).run(vectors)
    }(_.clusterCenters)
    model("gaussianMixture", GaussianMixtureModel.load) {
      new GaussianMixture().setK(2).setMaxIterations(3).setSeed(2).run(vectors)
    }(model => (model.weights, model.gaussians.map(gaussian => (gaussian.mu, gaussian.sigma))))
    model("powerIteration", PowerIterationClusteringModel.load) {
      new PowerIterationClustering()
        .setK(2)
        .setMaxIterations(3)
        .setInitializationMode("degree")
        .run(similarities)
    }(_.assignments.collect().groupBy(_.cluster).values.map(_.map(_.id).toSet).toSet)
    model("topics", DistributedLDAModel.load) {
      new LDA().setK(2).setMaxIterations(3).setSeed(2).run(documents)
    }(model => (model.topicsMatrix, model.topicDistributions))
    model("onlineTopics", LocalLDAModel.load) {
      val optimizer = new OnlineLDAOptimizer().setMiniBatchFraction(0.5)
      new LDA().setK(2).setMaxIterations(3).setSeed(2).setOptimizer(optimizer).run(documents)
    }(_.topicsMatrix)
    model("als", MatrixFactorizationModel.load) {
      ALS.train(ratings.map((Rating.apply _).tupled), 2, 2, 0.1, 2, 3)
    }(model => (model.userFeatures, model.recommendProductsForUsers(2)))
    model("frequentSets", FPGrowthModel.load) {
      new FPGrowth().setMinSupport(0.2).setNumPartitions(2).run(sentences.map(_.distinct.toArray))
    } { model =>
      (
        model.freqItemsets.map(set => (set.items.toSet[Any], set.freq)),
        model.generateAssociationRules(0.5).map(rule => (rule.antecedent.toSet[Any], rule.lift))
      )
    }
    model("prefixSpan", PrefixSpanModel.load) {
      new PrefixSpan()
        .setMinSupport(0.2)
        .setMaxLocalProjDBSize(20)
        .run(sentences.map(_.map(Array(_)).toArray))
    }(_.freqSequences.map(found => (found.sequence: Any, found.freq)))
    model("word2Vec", Word2VecModel.load) {
      // With more partitions, tasks in one JVM would race to change one broadcast array.
      new Word2Vec().setVectorSize(3).setNumPartitions(1).setSeed(2).fit(sentences)
    }(_.getVectors)
    // The order of keys after a shuffle decides between words that are equally frequent.
    model("tiedWords", Word2VecModel.load) {
      val tied = (0 until 60).map(line => (0 until 5).map(word => "w" + (line * 7 + word) % 90))
      new Word2Vec()
        .setVectorSize(2)
        .setMinCount(1)
        .setSeed(2)
        .fit(sentences.context.parallelize(tied, 1))
    }(_.getVectors)
    model("selector", ChiSqSelectorModel.load) {
      new ChiSqSelector(2).fit(
        twoClasses.map(p => p.copy(features = Vectors.dense(p.features.toArray.map(_.floor))))
      )
    }(_.selectedFeatures)
  }
}
