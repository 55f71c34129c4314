package dev.heddle.scalaprograms

import java.io._
import java.nio.file.Path
import org.apache.avro.Schema
import org.apache.hadoop.conf.Configuration
import org.apache.hadoop.io.Text
import org.apache.spark._
import org.apache.spark.internal.Logging
import org.apache.spark.partial.{BoundedDouble, PartialResult}
import org.apache.spark.serializer.{JavaSerializer, KryoSerializer, Serializer}
import org.apache.spark.storage.StorageLevel
import org.apache.spark.util.{SerializableConfiguration, SizeEstimator, StatCounter}
import Report._

/** Settings, storage levels, serializers and the other classes that stand beside a context. */
object HelperTour extends Part {
  case class Reading(place: String, values: Array[Int])
  class Small(val flag: Byte)
  class Padded(val wide: Long, val narrow: Int) extends Small(1)

  class Talker extends Logging with Serializable {
    def talk(): (String, Int) = {
      var made = 0
      logTrace { made += 1; "left out" }
      logDebug({ made += 1; "left out" }, new IllegalStateException)
      logError { made += 10; "an error that the tour logs on purpose" }
      (log.getName + " " + logName + " " + isTraceEnabled(), made)
    }
  }

  def run(context: SparkContext, scratch: Path): Unit = {
    settings()
    levels()
    statistics()
    sizes()
    serializers(context)
    wrappers(context)
    show("version")(SPARK_VERSION == context.version && SPARK_VERSION_SHORT == context.version)
    val failure = new SparkException("outer", new TaskKilledException("why"))
    show("exception")(
      (failure.getErrorClass, failure.getMessageParameters, failure.getCause.getClass.getName)
    )
    val internal = SparkException.internalError("odd")
    show("internal error")((internal.getMessage, internal.getSqlState, internal.isInternalError))
    show("killed")(new TaskKilledException().reason)
  }

  private def settings(): Unit = {
    val conf = new SparkConf(false)
      .setMaster("local")
      .setAppName("name")
      .setSparkHome("/home")
      .setJars(Seq("a.jar", null, "b.jar"))
      .setExecutorEnv("A", "1")
      .setExecutorEnv(Seq("B" -> "2"))
      .setExecutorEnv(Array("C" -> "3"))
      .setAll(Map("size" -> "3g", "time" -> "2min", "number" -> "7", "flag" -> "TRUE"))
      .setIfMissing("size", "1")
      .set("gone", "x")
      .remove("gone")
      .registerKryoClasses(Array(classOf[Reading]))
      .registerAvroSchemas(Schema.create(Schema.Type.INT))
    show("settings")(conf.clone.getAll.sorted)
    show("debug string")(conf.toDebugString)
    show("jars as an array")(new SparkConf(false).setJars(Array("c.jar")).get("spark.jars"))
    show("environment")((conf.getExecutorEnv.sorted, conf.getAllWithPrefix("spark.app.")))
    show("schemas")(conf.getAvroSchema)
    show("options")((conf.getOption("size"), conf.getOption("gone"), conf.get("gone", "-")))
    show("numbers")(
      (conf.getInt("number", 0), conf.getLong("gone", 4), conf.getDouble("number", 0))
    )
    show("flags")((conf.getBoolean("flag", false), conf.contains("flag")))
    show("times")(Seq(conf.getTimeAsSeconds("time"), conf.getTimeAsMs("time")))
    show("default times")(Seq(conf.getTimeAsSeconds("gone", "5"), conf.getTimeAsMs("gone", "5s")))
    show("sizes")(
      Seq(
        conf.getSizeAsBytes("size"),
        conf.getSizeAsKb("size"),
        conf.getSizeAsMb("size"),
        conf.getSizeAsGb("size")
      )
    )
    show("default sizes")(
      Seq(
        conf.getSizeAsBytes("gone", 9L),
        conf.getSizeAsBytes("gone", "1k"),
        conf.getSizeAsKb("gone", "2"),
        conf.getSizeAsMb("gone", "1g"),
        conf.getSizeAsGb("gone", "1t")
      )
    )
    refused("missing setting", "gone")(conf.get("gone"))
    refused("no application", "spark.app.id")(conf.getAppId)
    refused("bad number", "Illegal value for config key size")(conf.getInt("size", 0))
    refused("bad size", "Illegal value for config key flag")(conf.getSizeAsMb("flag"))
    refused("bad flag", "Illegal value for config key size")(conf.getBoolean("size", true))
  }

  private def levels(): Unit = {
    import StorageLevel._
    val all = Seq(
      NONE,
      DISK_ONLY,
      DISK_ONLY_2,
      DISK_ONLY_3,
      MEMORY_ONLY,
      MEMORY_ONLY_2,
      MEMORY_ONLY_SER,
      MEMORY_ONLY_SER_2,
      MEMORY_AND_DISK,
      MEMORY_AND_DISK_2,
      MEMORY_AND_DISK_SER,
      MEMORY_AND_DISK_SER_2,
      OFF_HEAP,
      new StorageLevel()
    )
    for (level <- all) {
      val flags = Seq(level.useDisk, level.useMemory, level.useOffHeap, level.deserialized)
      show(level.toString)(
        (flags, level.replication, level.toInt, level.isValid, level.description, level.hashCode)
      )
    }
    show("made")(
      Seq(
        StorageLevel(true, true, true),
        StorageLevel(false, true, false, 2),
        StorageLevel(true, true, true, false, 1),
        StorageLevel(8, 3)
      )
    )
    show("matched")(fromString("DISK_ONLY").clone() match {
      case MEMORY_ONLY => "memory"
      case DISK_ONLY => "disk"
      case _ => "neither"
    })
    refused("unknown level", "Invalid StorageLevel")(fromString("memory"))
    val bytes = new ByteArrayOutputStream
    val out = new ObjectOutputStream(bytes)
    Seq(OFF_HEAP, DISK_ONLY_2).foreach(_.writeExternal(out))
    out.close()
    val in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray))
    val blank = new StorageLevel()
    blank.readExternal(in)
    show("external")((blank, StorageLevel(in)))
  }

  private def statistics(): Unit = {
    val counter =
      StatCounter(1.0, 2.0).merge(4.0).merge(Iterator(8.0)).merge(StatCounter(List(16.0)))
    show("counter")(
      (counter.copy().toString, counter.count, counter.sum, counter.mean, counter.min, counter.max)
    )
    show("spread")(
      (
        counter.variance,
        counter.popVariance,
        counter.sampleVariance,
        counter.stdev,
        counter.popStdev,
        counter.sampleStdev
      )
    )
    show("merged with itself")(counter.merge(counter).toString)
    show("new counters")((new StatCounter().toString, new StatCounter(Vector(3.0)).mean))
    val bounded = new BoundedDouble(2, 0.9, 1, 3)
    show("bounded")(
      (
        bounded,
        bounded.mean,
        bounded.confidence,
        bounded.low,
        bounded.high,
        bounded.hashCode,
        bounded == new BoundedDouble(2, 0.9, 1, 3)
      )
    )
    var told = 0
    val result = new PartialResult(5, true).onComplete(told = _)
    result.onFail(_ => told = -1)
    show("partial")(
      (
        result,
        told,
        result.isInitialValueFinal,
        result.map(_ + 1).getFinalValue(),
        new PartialResult(1, false).map(_ * 2).initialValue
      )
    )
  }

  private def sizes(): Unit = {
    val shared = new Padded(1, 2)
    val table = new java.util.HashMap[Int, String]
    (1000 to 1500).foreach(number => table.put(number, number.toString))
    val values = Seq[AnyRef](
      null,
      new Object,
      new Small(1),
      shared,
      "hello world",
      "κόσμε",
      classOf[Small],
      new Array[Int](1001),
      (1000 to 1100).toList,
      Array.tabulate(1050)(length => "x" * (length % 50)),
      Array.fill(1000)(shared),
      table,
      Map(1 -> Reading("here", Array(1, 2)))
    )
    show("estimates")(values.map(SizeEstimator.estimate))
  }

  private def serializers(context: SparkContext): Unit = {
    val conf = new SparkConf(false).registerKryoClasses(Array(classOf[Reading]))
    val values = Seq[Any](
      7,
      "text",
      null,
      Reading("here", Array(1, 2)),
      (1L, Some(2.0)),
      List(None),
      Map("a" -> 1),
      Array(1 -> 2)
    )
    val kryo = new KryoSerializer(conf)
    for (serializer <- Seq[Serializer](new JavaSerializer(conf), kryo)) {
      val instance = serializer.setDefaultClassLoader(getClass.getClassLoader).newInstance()
      show("copies")(values.map(value => instance.deserialize[Any](instance.serialize(value))))
      show("with a loader")(
        instance.deserialize[Any](instance.serialize(1), getClass.getClassLoader)
      )
      val bytes = new ByteArrayOutputStream
      val out =
        instance.serializeStream(bytes).writeKey("key").writeValue(1).writeAll(values.iterator)
      out.flush()
      out.close()
      def in = instance.deserializeStream(new ByteArrayInputStream(bytes.toByteArray))
      show("bytes")((bytes.size, java.util.Arrays.hashCode(bytes.toByteArray)))
      show("stream")((in.readKey[String](), in.asIterator.toList, in.asKeyValueIterator.size))
    }
    show("Kryo's number")(kryo.newKryo().getRegistration(classOf[Reading]).getId)
    show("a serializer in a task")(
      context.parallelize(Seq("a"), 1).map(kryo.newInstance().serialize(_).remaining).collect()
    )
  }

  private def wrappers(context: SparkContext): Unit = {
    val hadoop = new Configuration(false)
    hadoop.set("key", "value")
    val configuration = new SerializableConfiguration(hadoop)
    val writable = new SerializableWritable(new Text("text"))
    configuration.value = new Configuration(hadoop)
    writable.t = new Text(writable.t.toString + "!")
    val talker = new Talker
    show("logging")(talker.talk())
    show("wrappers in a task")(
      context
        .parallelize(Seq(1), 1)
        .map(_ =>
          (
            configuration.value.get("key"),
            writable.value.getLength,
            writable.toString,
            talker.talk()
          )
        )
        .collect()
    )
  }
}
