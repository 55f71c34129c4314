package dev.heddle.scalaprograms

import dev.heddle.scalaprograms.Report._
import java.nio.file.{Files, Path}
import org.apache.hadoop.conf.Configuration
import org.apache.hadoop.io._
import org.apache.hadoop.io.compress.{DefaultCodec, GzipCodec}
import org.apache.hadoop.mapred.{JobConf, SequenceFileOutputFormat, TextOutputFormat}
import org.apache.hadoop.mapreduce.Job
import org.apache.hadoop.mapreduce.lib.output.{TextOutputFormat => NewText}
import org.apache.spark.{SparkContext, WritableConverter}
import org.apache.spark.rdd.{RDD, SequenceFileRDDFunctions}
import scala.reflect.classTag

/** Saves pairs in Hadoop's formats, and converts to and from Writables. */
object SavingTour extends Part {
  private val Separator = "mapreduce.output.textoutputformat.separator"
  private val Output = "mapreduce.output.fileoutputformat.outputdir"

  def run(context: SparkContext, scratch: Path): Unit = {
    val folders = Iterator.from(0).map(number => scratch.resolve(s"saved-$number"))
    def saved(name: String)(save: String => Unit)(read: String => Any): Unit = show(name) {
      val folder = folders.next()
      save(folder.toUri.toString)
      val files = folder.toFile.list().filterNot(_.startsWith(".")).sorted
      (
        files,
        files.map(file => Files.size(folder.resolve(file))),
        read(folder.resolve("part*").toUri.toString)
      )
    }
    // Which file is listed first is left open.
    def all(rows: RDD[_]) = sorted(rows.collect().toSeq)
    def header(path: String) = {
      val first = new org.apache.hadoop.fs.Path(path.replace("*", "-00000"))
      val reader = new SequenceFile.Reader(new Configuration, SequenceFile.Reader.file(first))
      try Seq(reader.getKeyClassName, reader.getValueClassName, reader.getCompressionType)
      finally reader.close()
    }

    val pairs = context.parallelize(Seq(1 -> "one", 2 -> "twö", 3 -> ""), 2)
    saved("ints and strings")(pairs.saveAsSequenceFile(_)) { path =>
      val read = context.sequenceFile[Int, String](path)
      (header(path), all(read), HadoopTour.lineage(read))
    }
    saved("longs and floats")(
      pairs.map(pair => (pair._1.toLong, pair._1 / 2f)).saveAsSequenceFile(_)
    ) { path =>
      (header(path), all(context.sequenceFile[Long, Float](path, 1)))
    }
    saved("doubles and booleans") {
      pairs
        .map(pair => (pair._1 / 4.0, pair._1 > 1))
        .saveAsSequenceFile(_, Some(classOf[DefaultCodec]))
    }(path => (header(path), all(context.sequenceFile[Double, Boolean](path))))
    saved("bytes and nothing")(
      pairs.map(pair => (NullWritable.get, pair._2.getBytes("UTF-8"))).saveAsSequenceFile(_)
    ) { path =>
      (header(path), all(context.sequenceFile[NullWritable, Array[Byte]](path).values))
    }
    val writables = pairs.map(pair => (new IntWritable(pair._1), new Text(pair._2)))
    saved("writables")(writables.saveAsSequenceFile(_)) { path =>
      refused("another class", "ClassCastException")(
        context.sequenceFile[String, String](path).count()
      )
      Seq(
        context.sequenceFile[IntWritable, Text](path),
        context.sequenceFile(path, classOf[IntWritable], classOf[Text]),
        context.sequenceFile(path, classOf[IntWritable], classOf[Text], 1)
      ).map(read => (all(read.map(_.toString)), HadoopTour.lineage(read)))
    }
    show("converters") {
      import WritableConverter._
      Seq(
        intWritableConverter().convert(new IntWritable(1)),
        longWritableConverter().convert(new LongWritable(2)),
        floatWritableConverter().convert(new FloatWritable(3)),
        doubleWritableConverter().convert(new DoubleWritable(4)),
        booleanWritableConverter().convert(new BooleanWritable(true)),
        bytesWritableConverter().convert(new BytesWritable(Array[Byte](5, 6), 1)),
        stringWritableConverter().writableClass(classTag),
        writableWritableConverter[MapWritable]().writableClass(classTag)
      )
    }
    saved("own conversions") { path =>
      val asText = (value: Any) => new Text(s"<$value>"): Writable
      new SequenceFileRDDFunctions(pairs, classOf[Text], classOf[Text])(
        asText,
        classTag,
        asText,
        classTag
      )
        .saveAsSequenceFile(path)
    }(path => all(context.sequenceFile[String, String](path)))

    def asText(name: String)(save: String => Unit) =
      saved(name)(save)(path => all(context.textFile(path)))
    val (key, value, gzip) = (classOf[String], classOf[String], classOf[GzipCodec])
    val (format, newFormat) =
      (classOf[TextOutputFormat[String, String]], classOf[NewText[String, String]])
    val words = pairs.map(pair => (s"key ${pair._1}", pair._2))
    def job() = {
      val made = new JobConf(context.hadoopConfiguration)
      made.set(Separator, "=")
      made
    }
    asText("format as a tag")(words.saveAsHadoopFile[TextOutputFormat[String, String]](_))
    asText("tag and codec")(words.saveAsHadoopFile[TextOutputFormat[String, String]](_, gzip))
    asText("classes")(words.saveAsHadoopFile(_, key, value, format))
    asText("classes and codec")(words.saveAsHadoopFile(_, key, value, format, gzip))
    asText("job and codec")(words.saveAsHadoopFile(_, key, value, format, job(), Some(gzip)))
    saved("classes from tags")(
      writables.saveAsHadoopFile[SequenceFileOutputFormat[IntWritable, Text]](_)
    )(header)
    asText("dataset") { path =>
      val settings = job()
      settings.setOutputKeyClass(key)
      settings.setOutputValueClass(value)
      settings.set(Output, path)
      words.saveAsHadoopDataset(settings)
      refused("existing output", "already exists")(words.saveAsHadoopDataset(settings))
    }
    asText("new format as a tag")(words.saveAsNewAPIHadoopFile[NewText[String, String]](_))
    asText("new classes")(words.saveAsNewAPIHadoopFile(_, key, value, newFormat))
    asText("new settings")(words.saveAsNewAPIHadoopFile(_, key, value, newFormat, job()))
    asText("new dataset") { path =>
      val settings = Job.getInstance(job())
      settings.setOutputFormatClass(newFormat)
      settings.getConfiguration.set(Output, path)
      words.saveAsNewAPIHadoopDataset(settings.getConfiguration)
    }
    refused("primitive keys", "int not java.lang.Object") {
      pairs.saveAsHadoopFile[TextOutputFormat[Int, String]](folders.next().toUri.toString)
    }
    saved("objects of ints")(context.parallelize(1 to 25, 2).saveAsObjectFile)(path =>
      all(context.objectFile[Int](path))
    )
    saved("objects of strings")(pairs.values.saveAsObjectFile) { path =>
      val read = context.objectFile[String](path, 1)
      (all(read), HadoopTour.lineage(read))
    }
  }
}
