package dev.heddle.scalaprograms

import java.util.concurrent.{CompletableFuture, TimeUnit}
import org.apache.spark.{SparkConf, SparkContext, TaskContext}
import org.apache.spark.internal.{LogKey, Logging}
import org.apache.spark.util.TaskInterruptListener
import Report._

/** Calls what Spark 3.5's contexts lack. */
object OnlyInSpark4 extends Logging {
  private val started = new CompletableFuture[Long]
  private val seen = new CompletableFuture[Boolean]
  private val interruption = new CompletableFuture[String]

  /** Needs a local master, whose tasks share this object. */
  def onTheDriver(context: SparkContext): Unit = {
    context.addJobTags(Set("a", "b", "c"))
    context.removeJobTags(Set("a", "b"))
    show("several tags")(context.getJobTags())
    context.cancelJobsWithTag("none", "no job has it")
    context.cancelJobGroup("none", "no job is in it")
    context.clearJobTags()
    context.cancelJobGroupAndFutureJobs("barred")
    context.cancelJobGroupAndFutureJobs("also barred", "for a reason")
    context.setJobGroup("barred", "")
    refused("a later job", "part of cancelled job group barred")(
      context.parallelize(Seq(1), 1).count()
    )
    context.clearJobGroup()

    val job = context.parallelize(Seq(1), 1).toJavaRDD().foreachAsync { _ =>
      val task = TaskContext.get()
      if (task.attemptNumber() == 0) {
        val listener: (TaskContext, String) => Unit = (_, reason) => interruption.complete(reason)
        task.addTaskInterruptListener(listener)
        task.addTaskInterruptListener(new TaskInterruptListener {
          def onTaskInterrupted(task: TaskContext, reason: String): Unit =
            seen.complete(task.isInterrupted())
        })
        started.complete(task.taskAttemptId())
        interruption.get(1, TimeUnit.MINUTES)
      }
    }
    context.killTaskAttempt(started.get(1, TimeUnit.MINUTES), interruptThread = false, "told to")
    job.get()
    show("interrupt listeners")((interruption.get(), seen.get(1, TimeUnit.MINUTES)))

    show("read-only settings")(context.getReadOnlyConf.getAllAsJavaMap.get("spark.app.name"))
    val checked = new SparkConf(false) {
      def size(text: String): Int = catchIllegalValue("size")(text.toInt)
    }
    refused("a subclass's value", "Illegal value for config key size")(checked.size("big"))
    show("renamed keys")(new SparkConf(false).set("a.b", "1").getAllWithPrefix("a.", _.toUpperCase))
    val key = new LogKey { def name: String = "KEY" }
    val message = log"one\t${MDC(key, 1)}" + log" two"
    logDebug(message)
    show("structured message")(message.message)
  }

  def inTasks(context: SparkContext): Unit = {
    show("newer members")(
      context
        .parallelize(1 to 2, 2)
        .map { _ =>
          val task = TaskContext.get()
          val partition = CompletableFuture.supplyAsync(
            () => TaskContext.withTaskContext(task)(TaskContext.getPartitionId()),
            (work: Runnable) => new Thread(work).start()
          )
          (partition.get(), task.cpuAmount().toInt)
        }
        .collect()
    )
  }
}
