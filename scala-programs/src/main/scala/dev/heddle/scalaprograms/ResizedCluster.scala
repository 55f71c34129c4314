package dev.heddle.scalaprograms

import org.apache.spark.{SparkConf, SparkContext, SparkEnv}
import org.apache.spark.storage.StorageLevel
import Report._

/** Starts with one executor on YARN, asks for another, and kills the first. */
object ResizedCluster {
  def main(arguments: Array[String]): Unit = {
    val context = new SparkContext(new SparkConf().setAppName("resized"))
    def executors = context.getExecutorMemoryStatus.size - 1
    def idsOfAll = context
      .parallelize(1 to executors, executors)
      .barrier()
      .mapPartitions(_ => Iterator(SparkEnv.get.executorId))
      .collect()
      .sorted
      .toSeq

    Patience.until(executors == 1)
    show("requested")(context.requestExecutors(1))
    Patience.until(executors == 2)
    show("executors")(idsOfAll)
    val cached = context.parallelize(1 to 100, 4).persist(StorageLevel.MEMORY_ONLY_2)
    show("sum")(cached.reduce(_ + _))
    show("holders")(context.statusTracker.getExecutorInfos.count(_.cacheSize > 0))
    show("killed")((context.killExecutor("9"), context.killExecutors(Seq("1", "driver"))))
    show("executors")(idsOfAll)
    show("still cached")(context.getRDDStorageInfo.map(_.numCachedPartitions).toSeq)
    refused("negative", "negative number")(context.requestExecutors(-1))
    show("total")(context.requestTotalExecutors(2, 0, Map.empty))
    Patience.until(executors == 2)
    show("executors")(idsOfAll)
    context.stop()
  }
}
