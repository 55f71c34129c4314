package dev.heddle.scalaprograms

import java.nio.file.Path
import java.util.concurrent.ConcurrentLinkedQueue
import org.apache.spark._
import org.apache.spark.scheduler._
import scala.collection.JavaConverters._
import Report._

/** Listeners as Scala programs write them, with matches on the events. */
object ListenerTour extends Part {

  /** It notes only the jobs of one group, since those of earlier parts may still be reported. */
  private class Notes extends SparkListener {
    val lines = new ConcurrentLinkedQueue[String]
    @volatile var runningTask = -1L
    @volatile var released = -1
    private var stages = Set.empty[Int]
    private var jobs = Set.empty[Int]

    override def onJobStart(event: SparkListenerJobStart): Unit = event match {
      case SparkListenerJobStart(id, _, infos, properties)
          if properties.getProperty("spark.jobGroup.id") == "noted" =>
        jobs += id
        stages ++= event.stageIds
        lines.add(s"job of ${infos.map(_.numTasks).sorted.mkString(" and ")} tasks")
      case _ =>
    }

    override def onTaskStart(event: SparkListenerTaskStart): Unit =
      if (stages(event.stageId)) runningTask = event.taskInfo.taskId

    override def onTaskEnd(event: SparkListenerTaskEnd): Unit = if (stages(event.stageId)) {
      val info = event.taskInfo
      val reason = event.reason match {
        case Success =>
          s"${info.accumulables.filter(_.name.contains("rows")).flatMap(_.update).mkString} rows"
        case failure @ ExceptionFailure(name, description, trace, _, _, _, _, _) =>
          s"$name $description ${trace.nonEmpty} ${failure.exception} ${failure.countTowardsTaskFailures}"
        case killed: TaskKilled => s"${killed.toErrorString} ${killed.countTowardsTaskFailures}"
        case lost: ExecutorLostFailure => s"lost ${lost.execId}"
        case fetch: FetchFailed => fetch.message
        case TaskCommitDenied(_, partition, _) => s"denied $partition"
        case Resubmitted | TaskResultLost | UnknownReason => "other"
      }
      val near = TaskLocality.isAllowed(TaskLocality.ANY, info.taskLocality)
      // How often a task is retried depends on the master.
      if (info.attemptNumber == 0 || info.successful)
        lines.add(s"${event.taskType} ${info.status} $reason $near")
    }

    override def onStageCompleted(event: SparkListenerStageCompleted): Unit = {
      val SparkListenerStageCompleted(stage) = event
      if (stages(stage.stageId) && stage.failureReason.isEmpty) {
        val metrics = stage.taskMetrics
        val (read, written) = (metrics.shuffleReadMetrics, metrics.shuffleWriteMetrics)
        val measured =
          Seq(metrics.executorCpuTime, metrics.executorDeserializeCpuTime, written.writeTime).map(
            _ > 0
          )
        val times = Seq(
          metrics.executorRunTime,
          metrics.executorDeserializeTime,
          metrics.resultSerializationTime,
          metrics.jvmGCTime,
          metrics.peakExecutionMemory,
          read.fetchWaitTime
        )
        val rows = stage.accumulables.values.filter(_.name.contains("rows")).flatMap(_.value)
        val named = stage.rddInfos.map(_.name).filter(_ == "source")
        lines.add(
          render(
            (
              "stage",
              named,
              rows.toList,
              written.recordsWritten,
              read.recordsRead,
              read.totalBlocksFetched,
              measured,
              times.forall(_ >= 0),
              stage.details.contains("ListenerTour.scala")
            )
          )
        )
      }
    }

    override def onJobEnd(event: SparkListenerJobEnd): Unit = if (jobs(event.jobId)) {
      lines.add(event.jobResult match {
        case JobSucceeded =>
          s"end ${event.productPrefix} ${event.toString.split(',').last} ${event.productArity}"
        case _ => "end in failure"
      })
    }

    override def onUnpersistRDD(event: SparkListenerUnpersistRDD): Unit = released = event.rddId
    override def onBlockUpdated(event: SparkListenerBlockUpdated): Unit =
      super.onBlockUpdated(event)
    override def onExecutorExcluded(event: SparkListenerExecutorExcluded): Unit =
      lines.add(event.executorId)
    override def onOtherEvent(event: SparkListenerEvent): Unit = super.onOtherEvent(event)

    def ofOneJob(): List[String] = {
      Patience.until(lines.asScala.exists(_.startsWith("end")))
      try lines.asScala.toList
      finally lines.clear()
    }
  }

  def run(context: SparkContext, scratch: Path): Unit = {
    val notes = new Notes
    val ends = new ConcurrentLinkedQueue[SparkListenerEvent]
    val firehose = new SparkFirehoseListener {
      override def onEvent(event: SparkListenerEvent): Unit =
        if (event.isInstanceOf[SparkListenerJobEnd]) ends.add(event)
    }
    Seq(notes, firehose).foreach(context.addSparkListener)
    context.setJobGroup("noted", "by a listener")

    val rows = context.longAccumulator("rows")
    rows.add(100)
    val source = context.parallelize(1 to 6, 2).setName("source")
    source.map { number => rows.add(1); number % 3 -> number }.groupByKey(1).count()
    show("a job that succeeds")(notes.ofOneJob())

    val single = context.parallelize(Seq(1), 1)
    refused("failure", "on purpose")(
      single.foreach(_ => throw new IllegalStateException("on purpose"))
    )
    show("a job that fails")(notes.ofOneJob())

    notes.runningTask = -1
    val attempt = single
      .map { _ =>
        val task = TaskContext.get()
        if (task.attemptNumber() == 0) Patience.until(false)
        task.attemptNumber()
      }
      .toJavaRDD()
      .collectAsync()
    Patience.until(notes.runningTask >= 0)
    val first = notes.runningTask
    // Spark loses an order that overtakes its task.
    Patience.until { Thread.sleep(100); !context.killTaskAttempt(first) }
    show("a task that is killed")((attempt.get().get(0), notes.ofOneJob()))

    source.cache().unpersist()
    Patience.until(notes.released == source.id && ends.size >= 3)
    context.clearJobGroup()
    Seq(notes, firehose).foreach(context.removeSparkListener)
  }
}
