package dev.heddle.scalaprograms

import java.nio.file.{Files, Path}
import org.apache.spark.SparkConf
import org.apache.spark.sql.SparkSession
import Report._

/** A session, as programs use one to get a context, settings and lines of text. */
object SessionTour extends Standalone {
  def run(scratch: Path): Unit = {
    val session = SparkSession
      .builder()
      .appName("session")
      .master("local[2]")
      .config("own.text", "a")
      .config("own.number", 1L)
      .config("own.real", 0.5)
      .config("own.flag", true)
      .config(Map[String, Any]("own.mapped" -> 2))
      .config(new SparkConf(false).set("own.copied", "c"))
      .getOrCreate()
    val conf = session.conf
    show("context")((session.sparkContext.appName, session.version == session.sparkContext.version))
    conf.set("own.later", "b")
    conf.set("own.long", 3L)
    conf.set("own.flag", false)
    conf.unset("own.text")
    show("settings")(conf.getAll.filter(_._1.startsWith("own.")))
    show("read")(
      (
        conf.get("spark.app.name"),
        conf.get("none", "-"),
        conf.getOption("none"),
        conf.get("spark.sql.shuffle.partitions")
      )
    )
    show("modifiable")(
      Seq("spark.sql.files.maxPartitionBytes", "spark.executor.memory", "own.text").map(
        conf.isModifiable
      )
    )
    refused("missing", "SQL_CONF_NOT_FOUND")(conf.get("none"))
    refused("fixed", "Cannot modify")(conf.set("spark.executor.memory", "1g"))
    show("the context's stay")(session.sparkContext.getConf.getOption("own.later"))
    val again = SparkSession.builder().config("own.again", "d").getOrCreate()
    show("again")((again eq session, conf.get("own.again"), SparkSession.active eq session))
    val other = session.newSession()
    show("another")(Seq("own.text", "own.later").map(other.conf.getOption))
    SparkSession.setActiveSession(other)
    show("active")(
      (
        SparkSession.getActiveSession.contains(other),
        SparkSession.getDefaultSession.contains(session)
      )
    )
    SparkSession.clearActiveSession()
    SparkSession.clearDefaultSession()
    show("cleared")((SparkSession.getActiveSession, SparkSession.getDefaultSession))
    SparkSession.setDefaultSession(session)

    val paths = Seq("one", "two").map(name =>
      Files.writeString(scratch.resolve(name), name + "\n").toUri.toString
    )
    show("one file")(session.read.textFile(paths.head).rdd.collect())
    show("several")(session.read.textFile(paths: _*).rdd.map(_.toUpperCase).collect().sorted)
    session.stop()
    show("stopped")(session.sparkContext.isStopped)
  }
}
