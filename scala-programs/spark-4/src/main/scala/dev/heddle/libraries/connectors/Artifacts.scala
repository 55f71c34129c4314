package dev.heddle.libraries.connectors

import dev.heddle.libraries.connectors.Resources.{inTask, instanceOf}
import java.nio.file.{Files, Path, Paths}
import org.apache.spark.sql.SparkSession

/**
 * Adds artifacts to sessions. The first argument is the directory that [[Resources]] takes, where
 * `other` also holds a `library.jar`, with `library.Other`, and `Single.class` lies loose. With a
 * second argument, two sessions add different versions of a class.
 */
object Artifacts extends Program {
  override protected def run(spark: SparkSession, scratch: Path, place: Seq[String]): Unit = {
    def sessionWith(folder: String) = {
      val session = spark.newSession()
      session.addArtifact(s"${place.head}/$folder/library.jar")
      session
    }
    val first = sessionWith("one")
    val second = sessionWith("one")
    // No task has run, so no executor has fetched the jar that goes with this session.
    val artifacts = first.getClass.getMethod("artifactManager").invoke(first)
    artifacts.asInstanceOf[AutoCloseable].close()
    check("after the first session went")(inTask(second)(instanceOf("library.Version")))
    check("same name")(inTask(sessionWith("other"))(instanceOf("library.Other")))
    check("cached") {
      val look = instanceOf("library.Version")
      import second.implicits._
      second.range(0, 4, 1, 2).map(_ => look()).repartition(2).cache()
    }
    second.addArtifact(
      Files.readAllBytes(Paths.get(place.head, "Single.class")),
      "library/Single.class"
    )
    check("single class")(inTask(second)(instanceOf("library.Single")))
    if (place.size > 1) println(inTask(sessionWith("two"))(instanceOf("library.Version")))
  }
}
