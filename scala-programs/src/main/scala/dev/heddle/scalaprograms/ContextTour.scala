package dev.heddle.scalaprograms

import java.nio.file.{Files, Path}
import java.util.jar.JarOutputStream
import org.apache.spark._
import org.apache.spark.scheduler.SchedulingMode
import Report._

/** A context's life, its description of itself, and its control of jobs. */
object ContextTour extends Standalone {
  def run(scratch: Path): Unit = {
    val jar = scratch.resolve("empty.jar")
    new JarOutputStream(Files.newOutputStream(jar), new java.util.jar.Manifest).close()
    constructors(jar.toString)
    val file = Files.writeString(scratch.resolve("given"), "given")
    withContext(
      "spark.scheduler.mode" -> "FAIR",
      "spark.ui.enabled" -> "true",
      "spark.ui.port" -> "0",
      "spark.files" -> file.toString
    ) { context =>
      describe(context, scratch)
      context.addJar(jar.toString)
      context.addFile(Files.createDirectories(scratch.resolve("tree")).toString, recursive = true)
      show("jars")(context.listJars().count(_.endsWith("/empty.jar")))
      pools(context)
      jobs(context)
      OnlyInSpark4.onTheDriver(context)
    }
    show("no environment is left")(SparkEnv.get)
  }

  private def constructors(jar: String): Unit = {
    val makers = Seq[() => SparkContext](
      () => new SparkContext("local", "plain"),
      () => new SparkContext(),
      () => new SparkContext("local", "subclass") { localProperties.get.setProperty("own", "set") },
      () => new SparkContext("local[3]", "settings", new SparkConf().set("spark.home", "/set")),
      () => new SparkContext("local", "full", "/given", Seq(jar), Map("A" -> "1")),
      () => new SparkContext("local", "defaults", environment = Map("B" -> "2")),
      () => SparkContext.getOrCreate(new SparkConf().setAppName("shared"))
    )
    for (make <- makers) {
      val context = make()
      val conf = context.getConf
      show(context.appName)(
        (
          context.master,
          context.defaultParallelism,
          context.defaultMinPartitions,
          conf.getOption("spark.home"),
          conf.getExecutorEnv,
          context.jars.contains(jar),
          SparkContext.getOrCreate() eq context,
          context.getSchedulingMode,
          context.getAllPools.size,
          context.uiWebUrl,
          context.getLocalProperty("own")
        )
      )
      context.stop(0)
      refused("stopped", "stopped SparkContext")(
        context.getExecutorMemoryStatus.size + context.getAllPools.size
      )
    }
  }

  private def describe(context: SparkContext, scratch: Path): Unit = {
    show("identity")(
      (
        context.isLocal,
        context.isStopped,
        context.deployMode,
        context.applicationAttemptId,
        context.applicationId == context.getConf.getAppId,
        context.sparkUser,
        context.startTime > 0,
        context.resources
      )
    )
    show("UI")(context.uiWebUrl.map(_.matches("http://[^/#]+:\\d+")))
    show("files")(
      (context.files ++ context.listFiles() ++ context.archives)
        .map(_.replace(scratch.toString, ""))
    )
    show("own jar")((SparkContext.jarOfObject(this), SparkContext.jarOfClass(classOf[String])))
    show("fixed executors")(
      (
        context.requestExecutors(1),
        context.requestTotalExecutors(2, 0, Map.empty),
        context.killExecutor("1"),
        context.killExecutors(Seq("1")),
        context.getExecutorMemoryStatus.size
      )
    )
    context.setCheckpointDir(scratch.toUri.toString)
    show("checkpoints")(context.getCheckpointDir.exists(_.contains(scratch.toString)))
    context.setLogLevel("error")
    show("Hadoop")(context.hadoopConfiguration.get("io.file.buffer.size"))
  }

  private def pools(context: SparkContext): Unit = {
    context.setLocalProperty("spark.scheduler.pool", "quick")
    context.parallelize(1 to 2, 2).count()
    context.setLocalProperty("spark.scheduler.pool", null)
    show("mode")((context.getSchedulingMode == SchedulingMode.FAIR, SchedulingMode.values.toList))
    show("pools")(
      context.getAllPools
        .map(pool => (pool.name, pool.weight, pool.minShare, pool.schedulingMode, pool.stageId))
        .toList
    )
    show("pool by name")(Seq("quick", "none").map(context.getPoolForName(_).map(_.priority)))
  }

  private def jobs(context: SparkContext): Unit = {
    val tracker = context.statusTracker
    def cancelled(words: String)(cancel: (Int, Int) => Unit): Unit = {
      val future = context
        .parallelize(Seq(1), 1)
        .toJavaRDD()
        .foreachAsync(_ => Patience.until(TaskContext.get().isInterrupted()))
      val job = { Patience.until(!future.jobIds.isEmpty); future.jobIds.get(0).toInt }
      Patience.until(tracker.getJobInfo(job).isDefined && tracker.getActiveJobIds().contains(job))
      cancel(job, tracker.getJobInfo(job).get.stageIds.head)
      refused(s"cancelled: $words", words)(
        try future.get()
        catch { case e: Exception if e.getCause != null => throw e.getCause }
      )
    }
    context.setJobGroup("group", "described")
    context.setInterruptOnCancel(true)
    context.setJobDescription("described again")
    context.setCallSite("site")
    Seq("a", "b", "c").foreach(context.addJobTag)
    context.removeJobTag("c")
    show("properties")((context.getJobTags(), context.getLocalProperty("spark.job.description")))
    cancelled("job group group")((_, _) => context.cancelJobGroup("group"))
    cancelled("a")((_, _) => context.cancelJobsWithTag("a"))
    cancelled("all jobs")((_, _) => context.cancelAllJobs())
    cancelled("cancelled")((job, _) => context.cancelJob(job))
    cancelled("for a reason")((job, _) => context.cancelJob(job, "for a reason"))
    cancelled("was cancelled")((_, stage) => context.cancelStage(stage))
    cancelled("with cause")((_, stage) => context.cancelStage(stage, "with cause"))
    show("tracked")(
      (tracker.getJobIdsForGroup("group").length, tracker.getJobIdsForTag("b").length)
    )
    show("no such task")(context.killTaskAttempt(999, interruptThread = false, "why"))
    context.clearJobGroup()
    context.clearJobTags()
    context.clearCallSite()
    show("cleared")((context.getJobTags(), context.getLocalProperty("spark.jobGroup.id")))
  }
}
