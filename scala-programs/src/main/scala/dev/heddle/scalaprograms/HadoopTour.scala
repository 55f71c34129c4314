package dev.heddle.scalaprograms

import dev.heddle.scalaprograms.Report._
import java.nio.file.{Files, Path}
import org.apache.hadoop.conf.Configuration
import org.apache.hadoop.io.{LongWritable, Text}
import org.apache.hadoop.{mapred, mapreduce}
import org.apache.hadoop.mapred.{FileSplit, JobConf, TextInputFormat}
import org.apache.hadoop.mapreduce.lib.input.{FileSplit => NewSplit, TextInputFormat => NewText}
import org.apache.spark._
import org.apache.spark.api.java.{JavaHadoopRDD, JavaNewHadoopRDD}
import org.apache.spark.rdd.{HadoopRDD, NewHadoopRDD, RDD}
import org.apache.spark.storage.StorageLevel
import org.apache.spark.util.SerializableConfiguration
import scala.collection.JavaConverters._
import scala.reflect.classTag

/** The readers of Hadoop's formats, their RDDs, and subclasses of those. */
object HadoopTour extends Part {
  private type Lines = RDD[(LongWritable, Text)]
  private val Delimiter = "textinputformat.record.delimiter"
  private val Input = "mapreduce.input.fileinputformat.inputdir"
  private val Key = classOf[LongWritable]
  private val Value = classOf[Text]

  def run(context: SparkContext, scratch: Path): Unit = {
    val folder = Files.createDirectory(scratch.resolve("text"))
    Files.write(folder.resolve("a"), "one,two\nthree\nfour,five\nsix\n".getBytes)
    Files.write(folder.resolve("b"), "seven,eight\n".getBytes)
    val paths = Seq("a", "b").map(folder.resolve(_).toUri).mkString(",")
    def job(settings: (String, String)*) = {
      val made = new JobConf(context.hadoopConfiguration)
      ((Input -> paths) +: settings).foreach { case (key, value) => made.set(key, value) }
      made
    }
    readers(context, paths, job(Delimiter -> ","))
    oldApi(context, paths, () => job())
    newApi(context, () => job())
    subclasses(context, () => job())
  }

  private def text(lines: Lines): RDD[(Long, String)] =
    lines.map(line => (line._1.get, line._2.toString))

  /** The class, the tag and whether it is named, of an RDD and of each behind it. */
  def lineage(rdd: RDD[_]): List[String] = {
    val label = s"${rdd.getClass.getSimpleName} ${rdd.toJavaRDD().classTag} ${rdd.name != null}"
    label :: rdd.dependencies.toList.flatMap(parent => lineage(parent.rdd))
  }

  /** Spark keeps the classes of these partitions private, so programs reach them by name. */
  private def splitOf(partition: Partition): String = {
    val method =
      if (partition.getClass.getSimpleName == "HadoopPartition") "inputSplit"
      else "serializableHadoopSplit"
    val split = partition.getClass.getMethod(method).invoke(partition)
    split.asInstanceOf[SerializableWritable[_]].toString.replaceAll(".*/", "")
  }

  private def readers(context: SparkContext, paths: String, commas: JobConf): Unit = {
    val format = classOf[TextInputFormat]
    Seq[Lines](
      context.hadoopFile(paths, format, Key, Value),
      context.hadoopFile(paths, format, Key, Value, 4),
      context.hadoopFile[LongWritable, Text, TextInputFormat](paths),
      context.hadoopFile[LongWritable, Text, TextInputFormat](paths, 1),
      context.hadoopRDD(commas, format, Key, Value),
      context.hadoopRDD(commas, format, Key, Value, 1),
      context.newAPIHadoopFile[LongWritable, Text, NewText](paths),
      context.newAPIHadoopFile(paths, classOf[NewText], Key, Value),
      context.newAPIHadoopFile(paths, classOf[NewText], Key, Value, commas),
      context.newAPIHadoopRDD(commas, classOf[NewText], Key, Value)
    ).foreach(read => show("reader")((text(read), lineage(read), read.partitions.map(splitOf))))
    refused("no paths", "No input paths") {
      context.newAPIHadoopRDD(fClass = classOf[NewText], kClass = Key, vClass = Value).count()
    }
    val records = context.binaryRecords(paths, 4)
    show("binaryRecords")((records.map(new String(_)), lineage(records)))
    show("binaryRecords with settings")(context.binaryRecords(paths, 2, commas).count())
    show("lineage of whole files") {
      (lineage(context.wholeTextFiles(paths)), lineage(context.binaryFiles(paths)))
    }
    val lines = context.textFile(paths, 3)
    val behind = lines.dependencies.head.rdd.asInstanceOf[HadoopRDD[LongWritable, Text]]
    show("behind textFile")(
      (lineage(lines), text(behind), behind.getConf.get(Input).count(_ == ','))
    )
    show("splits of textFile")(lines.map(_.length).partitions.map(splitOf))
    show("own RDD over textFile")(new Reversed(lines))
  }

  private def oldApi(context: SparkContext, paths: String, job: () => JobConf): Unit = {
    val format = classOf[TextInputFormat]
    val lines = new HadoopRDD(context, job(), format, Key, Value, 3)
    val named = lines.mapPartitionsWithInputSplit { (split, rows) =>
      rows.map(row => (split.asInstanceOf[FileSplit].getPath.getName, row._2.toString))
    }
    show("with splits")((named, lineage(named)))
    show("piped with splits")(named.pipe("printenv map_input_file").map(_.last).distinct(1))
    show("Java's with splits") {
      new JavaHadoopRDD(lines)(classTag, classTag)
        .mapPartitionsWithInputSplit((split, _) => Iterator(split.getLength).asJava)
        .rdd
    }
    show("computed directly")(new Direct(lines))
    show("persist")(lines.persist(StorageLevel.MEMORY_ONLY).getConf.get(Input) == paths)
    lines.unpersist()
    lines.checkpoint()
    show("never checkpointed")((lines.count(), lines.isCheckpointed))
    show("no hosts")(lines.getPreferredLocations(lines.getPartitions(0)))

    val shared = context.broadcast(new SerializableConfiguration(new Configuration(job())))
    val commas = Some((made: JobConf) => made.set(Delimiter, ","))
    show("initializer")(text(new HadoopRDD(context, shared, commas, format, Key, Value, 1)))
    show("no initializer")(text(new HadoopRDD(context, shared, None, format, Key, Value, 1)))

    val changed = context.hadoopFile(paths, format, Key, Value, 1)
    changed.asInstanceOf[HadoopRDD[_, _]].getConf.set(Input, paths.split(",")(1))
    show("changed before listing")(text(changed))
    val placed = new HadoopRDD(context, job(), classOf[PlacedFormat], Key, Value, 1)
    show("hosts")(placed.partitions.map(placed.preferredLocations(_).toList))
  }

  private def newApi(context: SparkContext, job: () => JobConf): Unit = {
    val settings = job()
    val lines = new NewHadoopRDD(context, classOf[NewText], Key, Value, settings)
    val named = lines.mapPartitionsWithInputSplit { (split, rows) =>
      rows.map(row => (split.asInstanceOf[NewSplit].getPath.getName, row._2.toString))
    }
    show("new, with splits")((named, lineage(named), lines.getConf eq settings))
    show("Java's new, with splits") {
      new JavaNewHadoopRDD(lines)(classTag, classTag)
        .mapPartitionsWithInputSplit((split, _) => Iterator(split.getLength).asJava)
        .rdd
    }
    show("new, computed directly")(new Direct(lines))
    show("new, persist")(
      lines.persist(StorageLevel.NONE).getPreferredLocations(lines.getPartitions(0))
    )
    VersionedFiles.tolerance(context, job)
  }

  private def subclasses(context: SparkContext, job: () => JobConf): Unit = {
    val old = new OldConnector(context, job())
    show("old subclass")((text(old), old.cacheKeys, old.partitions.map(splitOf)))
    show("old subclass, piped")(old.pipe("printenv map_input_file").map(_.last).distinct(1))
    val connector = new Connector(context, job())
    show("subclass")((text(connector), connector.hasJob))
    for (keeps <- Seq(true, false)) show("subclass with splits") {
      connector.mapPartitionsWithInputSplit(
        (split, rows) => Iterator(split.getLength -> rows.size),
        keeps
      )
    }
    show("subclass that lists nothing")(
      text(new Unlisted(context, job(), connector.partitions.take(1)))
    )
    val cached = new Connector(context, job()).map(_._2.toString).cache()
    show("subclass, cached")((cached.count(), cached))
    cached.unpersist()
  }

  private class PlacedFormat extends TextInputFormat {
    override def getSplits(job: JobConf, count: Int): Array[mapred.InputSplit] =
      super.getSplits(job, count).map(_.asInstanceOf[FileSplit]).map { split =>
        val hosts = Array("localhost", "near", "far")
        if (split.getPath.getName == "a") new FileSplit(split.getPath, 0, 1, hosts)
        else new FileSplit(split.getPath, 0, 1, hosts, Array("near"))
      }
  }

  private class OldConnector(context: SparkContext, job: JobConf)
      extends HadoopRDD(context, job, classOf[PlacedFormat], Key, Value, 1) {
    def cacheKeys: Seq[String] =
      Seq(jobConfCacheKey, inputFormatCacheKey).map(_.replace(s"_${id}_", " "))

    override def getJobConf(): JobConf = {
      val made = new JobConf(super.getJobConf())
      made.set(Delimiter, "e")
      made
    }

    override def getInputFormat(job: JobConf): mapred.InputFormat[LongWritable, Text] = {
      require(super.getInputFormat(job).isInstanceOf[PlacedFormat])
      val plain = new TextInputFormat
      plain.configure(job)
      plain
    }
  }

  private class Connector(context: SparkContext, job: Configuration)
      extends NewHadoopRDD(context, classOf[NewText], Key, Value, job) {
    override val partitioner: Option[Partitioner] = Some(new HashPartitioner(2))

    def hasJob: Boolean = jobId.isInstanceOf[mapreduce.JobID]

    override def getPartitions: Array[Partition] = super.getPartitions.take(2)

    override def getConf: Configuration = {
      val made = new Configuration(super.getConf)
      made.set(Delimiter, ",")
      made
    }

    override def compute(
        split: Partition,
        task: TaskContext
    ): InterruptibleIterator[(LongWritable, Text)] =
      new InterruptibleIterator(task, super.compute(split, task).filter(_._1.get > 0))
  }

  /** Its configuration names no input that exists. */
  private class Unlisted(
      context: SparkContext,
      job: JobConf,
      @transient val known: Array[Partition]
  ) extends NewHadoopRDD(context, classOf[NewText], Key, Value, { job.unset(Input); job }) {
    override def getPartitions: Array[Partition] = known
  }

  private class Direct(lines: Lines) extends RDD[String](lines) {
    override def getPartitions: Array[Partition] = lines.partitions

    override def compute(split: Partition, task: TaskContext): Iterator[String] =
      lines.compute(split, task).map(_._2.toString)
  }

  private case class Holder(index: Int, held: Partition) extends Partition

  /** Declares no dependency, so only its partitions say what to read. */
  private class Reversed(lines: RDD[String]) extends RDD[String](lines.context, Nil) {
    override def getPartitions: Array[Partition] =
      lines.partitions.reverse.zipWithIndex.map { case (held, index) => Holder(index, held) }

    override def compute(split: Partition, task: TaskContext): Iterator[String] =
      lines.iterator(split.asInstanceOf[Holder].held, task)
  }
}
