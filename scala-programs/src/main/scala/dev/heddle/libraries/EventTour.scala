package dev.heddle.libraries

import dev.heddle.scalaprograms.Patience
import java.io.File
import java.util.concurrent.{CompletableFuture, CountDownLatch, TimeUnit}
import org.apache.spark.libraries.Bus
import org.apache.spark.scheduler._
import org.apache.spark.sql.execution.ui._
import org.apache.spark.sql.execution.{QueryExecution, SQLExecution}
import org.apache.spark.sql.functions.{lit, raise_error, sum}
import org.apache.spark.sql.util.QueryExecutionListener
import org.apache.spark.sql.{DataFrame, Observation}
import org.apache.spark.{SparkFirehoseListener, TaskContext}
import scala.collection.mutable
import scala.util.Try

/** What listeners hear of queries, and what SQL's own listener records. */
object EventTour extends Part {
  final case class Note(text: String) extends SparkListenerEvent

  /** Users' words, which a page must show as text. */
  private val Hostile = "</script><img src=x onerror=alert(1)>"

  def run(visit: Visit): Unit = {
    import visit._
    import spark.implicits._
    val bus = new Bus(context)
    def counts: DataFrame = spark.range(0, 12, 1, 3).groupBy($"id" % 2).count()
    def failing: DataFrame = spark.range(0, 1, 1, 1).select(raise_error(lit("refused")))

    def listening[T](listener: Bus.Listener)(body: => T): T = {
      bus.drain()
      context.addSparkListener(listener)
      try body
      finally {
        bus.drain()
        context.removeSparkListener(listener)
      }
    }

    def heard(body: => Any): Seq[SparkListenerEvent] = {
      val events = mutable.Buffer[SparkListenerEvent]()
      listening(new SparkFirehoseListener {
        override def onEvent(event: SparkListenerEvent): Unit = events += event
      })(body)
      events.toList
    }

    def onNote(react: => Unit): SparkListener = new SparkListener {
      override def onOtherEvent(event: SparkListenerEvent): Unit =
        if (event.isInstanceOf[Note]) react
    }

    def rows(infos: Iterable[AccumulableInfo]): Seq[String] = infos.toSeq
      .filter(_.name.exists(_.matches("number of output rows|mine|.*shuffle.write.recordsWritten")))
      .map(_.toString.replaceFirst("-?\\d+", "id"))
      .sorted

    check("order") {
      heard(counts.collect())
        .map(_.getClass.getSimpleName.stripPrefix("SparkListener"))
        .filter(_.matches("SQL.*|Driver.*|Job.*|Stage(Submitted|Completed)|TaskEnd"))
    }

    check("accumulables") {
      val mine = context.longAccumulator("mine")
      val counted = spark.range(0, 12, 1, 3).filter { _ => mine.add(1); true }
      heard(counted.groupBy($"id" % 2).count().collect()).collect {
        case end: SparkListenerTaskEnd => rows(end.taskInfo.accumulables)
        case end: SparkListenerStageCompleted => rows(end.stageInfo.accumulables.values)
      } :+ bus.accumulator(mine.id).contains(mine)
    }

    check("store") {
      context.setJobDescription(Hostile)
      try counts.withColumn(Hostile, lit(1)).collect()
      finally context.setJobDescription(null)
      bus.drain()
      val store = spark.sharedState.statusStore
      Patience.until(store.executionsList().last.metricValues != null)
      val query = store.executionsList().last
      val values = store.executionMetrics(query.executionId)
      val metrics = store.planGraph(query.executionId).allNodes.map { node =>
        node.name -> node.metrics
          .sortBy(_.name)
          .flatMap { metric =>
            val exact = metric.name.matches("number of .*|.*records .*|spill size")
            values.get(metric.accumulatorId).map(value => metric.name -> (if (exact) value else ""))
          }
          .map { case (name, value) => name -> value.replaceAll("\\(stage .*", "") }
      }
      (query.description, query.jobs.values.toSeq, query.stages.size, metrics)
    }

    check("storedJobs") {
      counts.collect()
      bus.drain()
      try bus.storedJobs > 0
      catch {
        case refusal: UnsupportedOperationException => refusal.getMessage.contains("statusTracker")
      }
    }

    check("places") {
      val events = heard(withSettings("spark.sql.adaptive.enabled" -> false)(counts.collect()))
      events.collect {
        case start: SparkListenerSQLExecutionStart => start.description
        case start: SparkListenerJobStart =>
          start.stageInfos.sortBy(_.stageId).map { stage =>
            stage.name -> stage.rddInfos
              .flatMap(_.scope)
              .map(_.name)
              .filter(_.head.isUpper)
              .distinct
              .sorted
          }
      }
    }

    check("queryListener") {
      val told = mutable.Buffer[Any]()
      val listener = new QueryExecutionListener {
        def onSuccess(action: String, query: QueryExecution, nanos: Long): Unit =
          told += ((
            action,
            query.executedPlan.flatMap(_.metrics.get("numOutputRows")).map(_.value)
          ))
        def onFailure(action: String, query: QueryExecution, error: Exception): Unit =
          told += ((action, error.getMessage.contains("refused")))
      }
      bus.drain()
      spark.listenerManager.register(listener)
      withSettings("spark.sql.adaptive.enabled" -> false)(counts.collect())
      val failed = heard(Try(failing.collect())).collect { case end: SparkListenerJobEnd =>
        end.jobResult.toString.takeWhile(_ != ':')
      }
      bus.drain()
      spark.listenerManager.unregister(listener)
      (told.toList, failed)
    }

    check("listenerRunsQuery") {
      val loader = classOf[Note].getClassLoader
      val answer = new CompletableFuture[(Long, Boolean)]
      val listener = onNote {
        val seen = Thread.currentThread().getContextClassLoader.loadClass(classOf[Note].getName)
        answer.complete((counts.count(), seen.getClassLoader == loader))
      }
      listening(listener) {
        bus.post(Note("ask"))
        (answer.get(90, TimeUnit.SECONDS), bus.has(listener))
      }
    }

    check("stuckQueue") {
      val released = new CountDownLatch(1)
      val stuck = onNote(released.await())
      bus.add(stuck, "stuck")
      bus.post(Note("wait"))
      try {
        val observation = Observation("total")
        spark.range(10).observe(observation, sum("id").as("sum")).collect()
        (observation.get, Try(bus.drain(20)).failed.get.getClass.getName)
      } finally {
        released.countDown()
        bus.drain()
        context.removeSparkListener(stuck)
      }
    }

    check("jobOutlivesQuery") {
      val gate = new File(s"$scratch/gate")
      val job = SQLExecution.withNewExecutionId(spark.range(1).queryExecution) {
        context.parallelize(1 to 1, 1).map(_ => Patience.until(gate.exists())).countAsync()
      }
      bus.drain()
      gate.createNewFile()
      job.get()
    }

    // Only Spark 4's sessions have these methods.
    for (method <- Seq("interruptAll", "interruptTag"))
      check(method) {
        spark.getClass.getMethods.find(_.getName == method).map { interrupt =>
          val started = new File(s"$scratch/$method")
          val outcome = new CompletableFuture[Try[Any]]
          val endless = spark.range(0, 1, 1, 1).filter { _ =>
            started.createNewFile()
            Patience.until(TaskContext.get().isInterrupted())
            true
          }
          def call(name: String) =
            spark.getClass.getMethod(name, classOf[String]).invoke(spark, "tag")
          call("addTag")
          new Thread(() => outcome.complete(Try(endless.collect()))).start()
          Patience.until(started.exists())
          val queries = interrupt.invoke(spark, Seq("tag").take(interrupt.getParameterCount): _*)
          call("removeTag")
          val failure = outcome.get(90, TimeUnit.SECONDS).failed.get
          (queries.asInstanceOf[Seq[String]].size, failure.getMessage.contains("cancelled"))
        }
      }
  }
}
