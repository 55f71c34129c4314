package dev.heddle.scalaprograms

import dev.heddle.scalaprograms.Report._
import java.nio.file.Path
import java.util.Arrays.asList
import java.util.{Iterator => JavaIterator}
import org.apache.spark.SparkContext
import org.apache.spark.api.java.{JavaPairRDD, JavaRDDLike, JavaSparkContext}

/** The arrays that Scala code gets from the RDDs that Java code has made. */
object MixedTour extends Part {
  def run(context: SparkContext, scratch: Path): Unit = {
    val java = new JavaSparkContext(context)
    val words = context.parallelize(Seq("warp", "weft"), 1).toJavaRDD()
    val pairs = JavaPairRDD.fromRDD(words.rdd.keyBy(_.take(1)))
    val made = words.mapToPair[String, String](word => (word, word))
    def types(name: String)(datasets: JavaRDDLike[_, _]*): Unit = show(s"arrays from Java's $name")(
      datasets.map { each =>
        val array = each.rdd.take(0).asInstanceOf[AnyRef]
        s"${array.getClass.getComponentType.getSimpleName}/${each.classTag.runtimeClass.getSimpleName}"
      }
    )
    types("sources")(
      java.parallelize(asList("a")),
      java.parallelizePairs(asList(("a", "b"))),
      java.emptyRDD[String]
    )
    types("maps")(
      words.map[String](word => word),
      words.flatMap[String](asList(_).iterator),
      words.glom()
    )
    types("maps to pairs")(
      made,
      words.flatMapToPair[String, String](word => asList((word, word)).iterator),
      words.mapPartitionsToPair[String, String]((_: JavaIterator[String]) =>
        asList(("a", "b")).iterator
      ),
      words.keyBy[String](word => word)
    )
    val doubles = Seq(words.mapToDouble(_ => 1.0), java.parallelizeDoubles(asList(Double.box(1))))
    show("arrays from Java's doubles")(doubles.map(_.srdd.collect()))
    types("doubles, boxed")(doubles: _*)
    types("selections")(
      words.filter(_ => true),
      words.distinct(),
      words.sample(false, 1, 1),
      words.subtract(words),
      words.intersection(words)
    )
    types("placings")(
      words.repartition(1),
      words.coalesce(1),
      words.union(words),
      words.sortBy[String](word => word, true, 1)
    )
    types("zips")(
      words.zip(words),
      words.zipWithIndex(),
      words.zipWithUniqueId(),
      words.cartesian(words)
    )
    for (from <- Seq(pairs, made)) {
      types("keys and values")(
        from.keys(),
        from.values(),
        from.mapValues[String](word => word).values()
      )
      types("groupings")(
        from.groupByKey(),
        from.reduceByKey((a, _) => a),
        from.join(from),
        from.leftOuterJoin(from),
        from.cogroup(from)
      )
      types("selections of pairs")(
        from.filter(_ => true),
        from.distinct(),
        from.sortByKey(),
        from.subtractByKey(from),
        from.union(from)
      )
    }
  }
}
