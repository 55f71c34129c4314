package dev.heddle.libraries

import org.apache.spark.api.java.function.MapFunction
import org.apache.spark.sql.execution.columnar.InMemoryTableScanExec
import org.apache.spark.sql.functions._
import org.apache.spark.sql.types.StructType
import org.apache.spark.sql.{Encoders, Observation, Row}
import org.apache.spark.storage.StorageLevel
import scala.collection.JavaConverters._

final case class Sale(id: Long, customer: Option[Int], fibre: String, price: BigDecimal)

/** Typed Datasets, the ways to keep and to fetch rows, and the ways to and from RDDs. */
object DatasetTour extends Part {
  def run(visit: Visit): Unit = {
    import visit._
    import spark.implicits._
    val shop = new Shop(spark)
    import shop._
    def typed = sales.drop("day").as[Sale]

    /** Gives the rows' total for each fibre, and a count of the rows that have been computed. */
    def counted() = {
      val computed = context.longAccumulator
      val rows = typed.map { sale =>
        computed.add(1)
        sale
      }
      (rows.groupBy("fibre").sum("price"), computed)
    }

    check("typed") {
      typed
        .filter(_.customer.nonEmpty)
        .flatMap(sale => Seq.fill(sale.id.toInt % 3)(sale.copy(price = sale.price * 2)))
        .repartition(3)
        .mapPartitions(_.map(sale => (sale, Map(sale.fibre -> Seq(sale.id)))))
    }
    check("groups") {
      val groups = typed.groupByKey(_.fibre)
      (
        groups.mapValues(_.id).reduceGroups(_ + _),
        groups.flatMapSortedGroups($"id".desc)((_, group) => group.take(2)),
        groups.cogroup(Seq("silk", "hemp").toDS().groupByKey(identity)) { (key, left, right) =>
          Iterator((key, left.size, right.size))
        }
      )
    }
    check("joinWith") {
      val left = typed
      left.joinWith(customers.as[(Int, String, Int)], left("id") === $"region", "left")
    }
    check("actions") {
      val seen = context.longAccumulator
      typed.foreach(sale => seen.add(sale.id))
      (seen.value, typed.map(_.id).reduce(_ max _), typed.head(), typed.isEmpty, typed.toJSON)
    }
    check("opaque") {
      val boxed: MapFunction[Sale, java.util.BitSet] = s => java.util.BitSet.valueOf(Array(s.id))
      Seq(Encoders.kryo[java.util.BitSet], Encoders.javaSerialization[java.util.BitSet]).map {
        typed.map(boxed, _).repartition(2).map(_.cardinality)
      }
    }
    check("cache") {
      val (totals, computed) = counted()
      totals.cache().count()
      val again = Plans.having(totals.filter($"fibre" > "g")) { case _: InMemoryTableScanExec =>
        true
      }
      val whileCached = computed.value
      totals.unpersist(blocking = true)
      (again, whileCached, Exact(totals.select("*")), computed.value)
    }
    check("storageLevels") {
      import StorageLevel._
      Seq(MEMORY_ONLY, MEMORY_ONLY_SER, DISK_ONLY, MEMORY_AND_DISK_2).map { level =>
        val kept = sales.filter("id > 9").persist(level)
        val seen = (kept.count(), kept.storageLevel.description, Exact(kept.filter("id % 50 = 0")))
        kept.unpersist(blocking = true)
        seen
      }
    }
    check("cachedTable") {
      spark.sql("CACHE TABLE wool AS SELECT * FROM sales WHERE fibre = 'wool'")
      val rows = (spark.catalog.isCached("wool"), Exact(spark.table("wool")))
      spark.sql("UNCACHE TABLE wool")
      (rows, spark.catalog.isCached("wool"))
    }
    check("checkpoint") {
      for (local <- Seq(false, true); eager <- Seq(true, false)) yield {
        val (totals, computed) = counted()
        val cut = if (local) totals.localCheckpoint(eager) else totals.checkpoint(eager)
        (Exact(cut), Exact(cut.join(cut.select("fibre"), "fibre")), computed.value)
      }
    }
    check("observe") {
      val (before, after) = (Observation("before"), Observation("after"))
      sales
        .observe(before, count("*").as("rows"), sum("price").as("total"))
        .groupBy("fibre")
        .count()
        .observe(after, sort_array(collect_list("count")).as("counts"))
        .write
        .format("noop")
        .mode("append")
        .save()
      (before.get, after.get)
    }
    check("toLocalIterator") {
      (
        sales.orderBy($"id".desc).toLocalIterator().asScala.toList,
        typed.toLocalIterator().asScala.take(2).toList
      )
    }
    check("toRdd") {
      val totals = sales.groupBy("customer").count().rdd.map(row => (row.get(0), row.getLong(1)))
      (
        totals.join(typed.rdd.keyBy(_.customer.getOrElse(null): Any)).values,
        sales.rdd.keyBy(_.getString(2)).groupByKey(3).mapValues(_.toSet),
        sales.javaRDD.distinct().count(),
        sales.queryExecution.toRdd.map(_.copy()).repartition(2).map(_.getLong(0))
      )
    }
    check("fromRdd") {
      val pairs = context.parallelize(1 to 90, 3).map(n => (n % 9, n)).reduceByKey(_ + _)
      val rows = pairs.map { case (key, total) => Row(key, s"$total", null) }
      val schema = customers.schema.map(_.copy(nullable = true))
      (
        pairs.toDF("customer", "total").join(customers, "customer"),
        spark.createDataFrame(rows, StructType(schema)).union(customers),
        spark.createDataset(context.emptyRDD[Sale]).groupBy("fibre").count()
      )
    }
  }
}
