package dev.heddle.scalaprograms

import java.nio.file.{Files, Paths}
import org.apache.spark.{SparkConf, SparkContext}

/**
 * Calls every member of the Scala RDD API and prints what it gives. Arguments: a scratch directory,
 * and the names of the parts to run. No name means all, and "shared" all that share one context.
 */
object Tour {
  private val standalone: Seq[Standalone] = Seq(
    IdTour,
    ContextTour,
    SessionTour,
    KryoValueTour
  )

  private val shared: Seq[Part] = Seq(
    SourceTour,
    RowTour,
    ActionTour,
    PairTour,
    KeyTour,
    LineageTour,
    BuildingBlockTour,
    MixedTour,
    SubclassTour,
    HelperTour,
    TaskTour,
    ListenerTour,
    HadoopTour,
    SavingTour,
    JdbcTour,
    FutureTour,
    ValueTour,
    ClosureTour
  )

  def main(arguments: Array[String]): Unit = {
    val names = arguments.tail.toSet
    val unknown = names - "shared" -- (standalone ++ shared).map(name)
    require(unknown.isEmpty, s"The tour has no part called ${unknown.mkString(" or ")}")
    def chosen(part: AnyRef) = names.isEmpty || names(name(part))
    def enter(part: AnyRef) = {
      println(s"== ${name(part)}")
      Files.createDirectories(Paths.get(arguments.head, name(part)).toAbsolutePath)
    }

    standalone.filter(chosen).foreach(part => part.run(enter(part)))
    val parts = shared.filter(part => chosen(part) || names("shared"))
    if (parts.nonEmpty) {
      val context = new SparkContext(new SparkConf().setAppName("tour"))
      try parts.foreach(part => part.run(context, enter(part)))
      finally context.stop()
    }
    // After a barrier, Spark 3 leaves a timer's thread that would keep the JVM alive.
    sys.exit(0)
  }

  private def name(part: AnyRef): String = part.getClass.getSimpleName.stripSuffix("$")
}
