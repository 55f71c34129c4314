package dev.heddle.scalaprograms.linkage

/** The classes that Heddle promises to Scala programs, by their names below org.apache.spark. */
private object Promised {

  /** Each has all of its public and protected members, and so has its companion. */
  val whole: Seq[String] = Seq(
    "SparkContext SparkConf TaskContext SparkFiles FutureAction storage.StorageLevel",
    "Partitioner HashPartitioner RangePartitioner Partition Aggregator InterruptibleIterator",
    "Dependency NarrowDependency OneToOneDependency RangeDependency",
    "PartitionEvaluator PartitionEvaluatorFactory rdd.PartitionCoalescer rdd.PartitionGroup",
    "rdd.RDD rdd.PairRDDFunctions rdd.OrderedRDDFunctions rdd.DoubleRDDFunctions rdd.RDDBarrier",
    "rdd.SequenceFileRDDFunctions rdd.AsyncRDDActions WritableConverter WritableFactory",
    "rdd.ShuffledRDD rdd.CoGroupedRDD rdd.UnionRDD rdd.PartitionPruningRDD",
    "rdd.HadoopRDD rdd.NewHadoopRDD rdd.JdbcRDD",
    "SerializableWritable util.SerializableConfiguration util.SizeEstimator"
  ).flatMap(_.split(' '))

  /** Each has the members whose names match, even if only Java can call them. */
  val named: Map[String, String] = Map(
    "ShuffleDependency" -> ("<init>.*|rdd|partitioner|serializer|keyOrdering|aggregator|" +
      "mapSideCombine|shuffleId|shuffleHandle"),
    "SparkEnv" -> "get|conf|executorId|shuffleManager",
    "sql.SparkSession" -> "conf",
    "util.AccumulatorV2" -> "register",
    "rdd.RDD" -> "retag"
  )

  /** Whether a descriptor or a class's name needs resource profiles or Spark's internals. */
  def excludes(text: String): Boolean =
    Seq("spark/resource/ResourceProfile", "spark/internal/").exists(text.replace('.', '/').contains)
}
