package dev.heddle.libraries.connectors

import java.nio.file.{Files, Path, Paths}
import org.apache.spark.SparkFiles
import org.apache.spark.sql.{Encoders, SparkSession}

/**
 * Adds jars and files through SQL. The argument is a directory in which `one` and `two` each hold a
 * `library.jar` with its own version of `library.Version`.
 */
object Resources extends Program {

  /** What a task of the session finds. */
  def inTask(session: SparkSession)(look: () => String): String =
    session.range(0, 1, 1, 1).map(_ => look())(Encoders.STRING).collect().head

  def instanceOf(className: String): () => String = () =>
    Thread.currentThread.getContextClassLoader
      .loadClass(className)
      .getConstructor()
      .newInstance()
      .toString

  override protected def run(spark: SparkSession, scratch: Path, place: Seq[String]): Unit = {
    val sessions = Seq(spark, spark.newSession())
    val file = Files.writeString(scratch.resolve("added.txt"), "added")
    sessions.foreach { session =>
      session.sql(s"ADD JAR '${place.head}/one/library.jar'")
      check("jar")(inTask(session)(instanceOf("library.Version")))
      session.sql(s"ADD FILE '$file'")
      session.sql(s"ADD ARCHIVE '${place.head}/two/library.jar#unpacked'")
    }
    check("jars")(spark.sql("LIST JARS").where("Results LIKE '%/library.jar'").count())
    check("files")(spark.sql("LIST FILES").where("Results LIKE '%/added.txt'").count())
    // Spark 4 hides a session's files from its own tasks in local mode.
    if (!spark.sparkContext.isLocal || spark.version.startsWith("3")) {
      val found = inTask(spark) { () =>
        Files.readString(Paths.get(SparkFiles.get("added.txt"))) +
          Paths.get(SparkFiles.get("unpacked/library")).toFile.list().mkString
      }
      require(found == "addedVersion.class", s"A task found $found")
    }
  }
}
