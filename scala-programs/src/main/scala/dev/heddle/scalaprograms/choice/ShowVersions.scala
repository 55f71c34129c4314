package dev.heddle.scalaprograms.choice

import org.apache.spark.SparkConf
import org.apache.spark.api.java.JavaSparkContext

/** Prints Spark's version, and Scala's on the driver and in a task. */
object ShowVersions {
  def main(arguments: Array[String]): Unit = {
    val context = new JavaSparkContext(new SparkConf())
    val inTask =
      context.parallelize(java.util.Arrays.asList(""), 1).map[String](_ => Versions.scala)
    println(Seq(context.version.take(3), Versions.scala, inTask.first()).mkString(" "))
    context.stop()
  }
}

/** Stands for a library, which tests also pack into a jar of its own. */
object Versions {
  def scala: String = util.Properties.versionNumberString.split('.').take(2).mkString(".")
}

/** Needs a part of Scala that lies outside its library. */
object UseReflection {
  def main(arguments: Array[String]): Unit =
    println(scala.reflect.runtime.universe.typeOf[List[Int]])
}
