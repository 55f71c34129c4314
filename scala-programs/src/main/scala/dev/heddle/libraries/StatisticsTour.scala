package dev.heddle.libraries

import org.apache.spark.mllib.evaluation._
import org.apache.spark.mllib.feature._
import org.apache.spark.mllib.linalg.distributed._
import org.apache.spark.mllib.linalg.{Matrices, Vectors}
import org.apache.spark.mllib.random.RandomRDDs
import org.apache.spark.mllib.rdd.MLPairRDDFunctions._
import org.apache.spark.mllib.rdd.RDDFunctions._
import org.apache.spark.mllib.stat.{KernelDensity, Statistics}
import org.apache.spark.mllib.util.MLUtils

/** MLlib's RDD API, apart from its models: statistics, matrices, features and metrics. */
object StatisticsTour extends Part {
  def run(visit: Visit): Unit = {
    import visit._
    val data = new Observations(spark)
    import data._
    lazy val indexed = new IndexedRowMatrix(
      vectors.zipWithIndex().map { case (vector, index) => IndexedRow(index, vector) }
    )

    check("summary") {
      val summary = Statistics.colStats(vectors)
      (summary.count, summary.mean, summary.variance, summary.min, summary.normL2)
    }
    check("pearson")(Statistics.corr(vectors))
    check("spearman")(Exact.rounded(Statistics.corr(vectors, "spearman")))
    check("chiSquared") {
      val coarse = threeClasses.map(p => p.copy(features = Vectors.dense(p.features(0).floor, 1)))
      Statistics.chiSqTest(coarse).map(test => (test.statistic, test.degreesOfFreedom))
    }
    check("kolmogorovSmirnov") {
      Statistics.kolmogorovSmirnovTest(vectors.map(_(0)), "norm", 2, 1).statistic
    }
    check("density")(new KernelDensity().setSample(vectors.map(_(1))).estimate(Array(1.0, 3.0)))
    check("random") {
      (
        RandomRDDs.normalRDD(context, 9, 3, 1).collect(),
        RandomRDDs.poissonVectorRDD(context, 2, 4, 2, 2, 1).collect()
      )
    }
    check("sliding")(context.parallelize(1 to 20, 6).sliding(5, 2).collect())
    check("topByKey")(ratings.map(rating => (rating._1, rating._3 * rating._2)).topByKey(2))
    check("folds") {
      MLUtils.kFold(context.parallelize(1 to 30, 2), 3, 4).map(fold => fold._2.collect())
    }
    check("libSvm") {
      MLUtils.saveAsLibSVMFile(targets, path("svm"))
      MLUtils.loadLibSVMFile(context, path("svm"))
    }
    check("decompositions") {
      val matrix = new RowMatrix(vectors)
      val singular = matrix.computeSVD(2, computeU = true)
      (singular.s, singular.V, singular.U.rows, matrix.computePrincipalComponents(2))
    }
    check("qr")(Exact.rounded(new RowMatrix(vectors).tallSkinnyQR().R))
    check("similarities")(new RowMatrix(vectors).columnSimilarities().entries)
    check("blocks") {
      val blocks = indexed.toBlockMatrix(60, 2).cache()
      blocks.validate()
      (blocks.transpose.multiply(blocks).toLocalMatrix(), blocks.add(blocks).toLocalMatrix())
    }
    check("coordinates") {
      indexed
        .multiply(Matrices.dense(3, 1, Array(1, 2, 3)))
        .toCoordinateMatrix()
        .transpose()
        .toIndexedRowMatrix()
        .rows
    }
    check("scaler")(new StandardScaler(true, true).fit(vectors).transform(vectors))
    check("termWeights") {
      val counts = new HashingTF(16).transform(sentences)
      new IDF().fit(counts).transform(counts)
    }
    check("binaryMetrics") {
      val metrics = new BinaryClassificationMetrics(twoClasses.map(p => (p.features(1), p.label)))
      val areas = Exact.rounded((metrics.areaUnderROC(), metrics.areaUnderPR()))
      (areas, metrics.fMeasureByThreshold().collect())
    }
    check("multiclassMetrics") {
      val metrics = new MulticlassMetrics(threeClasses.map(p => (p.features.argmax * 1.0, p.label)))
      (metrics.confusionMatrix, metrics.accuracy, metrics.weightedFMeasure)
    }
    check("regressionMetrics") {
      val metrics = new RegressionMetrics(targets.map(p => (p.features(0) * 3, p.label)))
      (metrics.rootMeanSquaredError, metrics.r2, metrics.explainedVariance)
    }
    check("rankingMetrics") {
      val metrics = new RankingMetrics(sentences.map(w => (w.distinct.toArray, Array("loom"))))
      (metrics.meanAveragePrecision, metrics.ndcgAt(3))
    }
  }
}
