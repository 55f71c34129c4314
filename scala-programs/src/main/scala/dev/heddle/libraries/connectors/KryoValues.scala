package dev.heddle.libraries.connectors

import java.nio.file.Path
import org.apache.avro.SchemaBuilder
import org.apache.avro.generic.GenericData
import org.apache.hadoop.io.Text
import org.apache.hadoop.mapred.JobConf
import org.apache.spark.graphx.{GraphXUtils, Graph}
import org.apache.spark.sql.functions.{broadcast, col}
import org.apache.spark.sql.{Encoders, SparkSession}
import org.apache.spark.storage.StorageLevel
import org.apache.spark.util.SerializableConfiguration
import org.apache.spark.{SerializableWritable, SparkConf, ml, mllib}
import org.roaringbitmap.RoaringBitmap
import scala.reflect.ClassTag

/** Sends the classes that Spark's libraries register with Kryo by every way that data travels. */
object KryoValues extends Program {
  override protected def configure(builder: SparkSession.Builder, scratch: Path) = {
    val conf = new SparkConf()
    GraphXUtils.registerKryoClasses(conf)
    // Neither Spark nor GraphX registers these, which a graph's partitions hold.
    val others = Seq(
      "graphx.impl.ShippableVertexPartition",
      "graphx.impl.RoutingTablePartition",
      "graphx.impl.EdgePartition$mcI$sp",
      "graphx.Edge$mcI$sp",
      "graphx.util.collection.GraphXPrimitiveKeyOpenHashMap$mcJI$sp",
      "util.collection.OpenHashSet$mcJ$sp",
      "util.collection.OpenHashSet$LongHasher"
    ).map(name => Class.forName(s"org.apache.spark.$name"))
    val arrays = Seq(Array(Array(1L)), Array(Array(1))).map(_.getClass)
    conf.registerKryoClasses(
      (others ++ arrays ++ Seq(ClassTag.Int, ClassTag.Long).map(_.getClass)).toArray
    )
    builder.config(conf)
  }

  override protected def run(spark: SparkSession, scratch: Path, none: Seq[String]): Unit = {
    val context = spark.sparkContext
    def travel[T: ClassTag](name: String)(make: () => T)(look: T => Any): Unit = check(name) {
      val made = context.parallelize(1 to 2, 2).map(_ => make())
      val shared = context.broadcast(make())
      val seen = Seq(
        made.keyBy(_ => 1).partitionBy(new org.apache.spark.HashPartitioner(2)).values,
        made.map(_ => shared.value),
        made.map(identity).persist(StorageLevel.DISK_ONLY)
      ).map(_.map(look(_).toString).collect().toSeq)
      (seen, context.runJob(made, (values: Iterator[T]) => values.next()).map(look(_).toString))
    }
    def job() = {
      val made = new JobConf(false)
      made.set("key", "value")
      made
    }
    travel("configuration")(() => new SerializableConfiguration(job()))(_.value.get("key"))
    travel("writable")(() => new SerializableWritable(new Text("text")))(_.value)
    travel("bitmap") { () =>
      val bits = RoaringBitmap.bitmapOf(1, 1 << 20)
      bits.add(100L, 90000L)
      bits
    }(bits => (bits.getCardinality, bits.last))
    travel("Avro") { () =>
      val schema = SchemaBuilder.record("r").fields().requiredString("s").endRecord()
      val record = new GenericData.Record(schema)
      record.put("s", "text")
      record
    }(identity)
    travel("vector")(() => ml.linalg.Vectors.sparse(4, Array(1), Array(2.5)))(identity)
    travel("matrix")(() => mllib.linalg.Matrices.dense(1, 2, Array(1.0, 2.0)))(identity)
    travel("point")(() => mllib.regression.LabeledPoint(1, mllib.linalg.Vectors.dense(3)))(identity)

    val rows = spark
      .range(0, 50, 1, 3)
      .selectExpr("id", "concat('n', id % 7) name", "map(id, array(id / 4)) nested")
    check("unsafe rows") {
      rows.queryExecution.toRdd.map(_.copy()).repartition(2).collect().map(_.getString(1)).sorted
    }
    check("relations") {
      Seq("id", "name").map(key => rows.join(broadcast(rows.where("id < 3")), key))
    }
    check("batches")(rows.select("id", "name").persist(StorageLevel.MEMORY_ONLY_SER))
    check("sorted")(rows.orderBy(col("name"), col("id").desc).select("id").collect())
    check("encoder") {
      rows.map(row => row.getString(1))(Encoders.kryo[String]).repartition(2).collect().sorted
    }
    check("graph") {
      val edges = context.parallelize((1L to 30L).map(from => (from, from * from % 17)), 3)
      val level = StorageLevel.MEMORY_ONLY_SER
      val graph = Graph.fromEdgeTuples(edges, 0, None, level, level)
      graph.connectedComponents().vertices
    }
  }
}
