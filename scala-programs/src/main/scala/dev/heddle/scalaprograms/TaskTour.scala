package dev.heddle.scalaprograms

import java.nio.file.{Files, Path, Paths}
import java.util.concurrent.{CompletableFuture, TimeUnit}
import java.util.zip.{ZipEntry, ZipOutputStream}
import org.apache.spark._
import org.apache.spark.storage.StorageLevel
import org.apache.spark.util.{
  AccumulatorV2,
  LongAccumulator,
  TaskCompletionListener,
  TaskFailureListener
}
import scala.collection.JavaConverters._
import Report._

/** What a task can learn and share: its context, its environment, files and shared variables. */
object TaskTour extends Part {
  class Names extends AccumulatorV2[String, Set[String]] {
    private var names = Set.empty[String]
    def isZero: Boolean = names.isEmpty
    def copy(): Names = { val other = new Names; other.names = names; other }
    def reset(): Unit = names = Set.empty
    def add(name: String): Unit = names += name
    def merge(other: AccumulatorV2[String, Set[String]]): Unit = names ++= other.value
    def value: Set[String] = names
  }

  def run(context: SparkContext, scratch: Path): Unit = {
    tasks(context)
    metrics(context, scratch)
    variables(context)
    files(context, scratch)
    storage(context)
    OnlyInSpark4.inTasks(context)
  }

  private def tasks(context: SparkContext): Unit = {
    val two = context.parallelize(1 to 2, 2)
    show("on the driver")(
      (TaskContext.get(), TaskContext.getPartitionId(), SparkEnv.get.executorId)
    )
    context.setLocalProperty("colour", "red")
    show("context")(
      two
        .map { _ =>
          val task = TaskContext.get()
          val ids = (
            task.partitionId(),
            task.numPartitions(),
            task.attemptNumber(),
            task.stageAttemptNumber(),
            task.stageId() >= 0,
            task.taskAttemptId() >= 0
          )
          val state = (task.isCompleted(), task.isFailed(), task.isInterrupted())
          (
            ids,
            state,
            task.cpus(),
            task.getLocalProperty("colour"),
            task.resources().size,
            task.resourcesJMap().size,
            task.getMetricsSources("none").size
          )
        }
        .collect()
    )
    context.setLocalProperty("colour", null)
    val (application, local) = (context.applicationId, context.isLocal)
    show("environment")(
      two
        .map { _ =>
          val onAnotherThread = new CompletableFuture[SparkEnv]
          new Thread(() => onAnotherThread.complete(SparkEnv.get)).start()
          val env = onAnotherThread.get(1, TimeUnit.MINUTES)
          val serializer = env.serializer.newInstance()
          (
            env.conf.get("spark.app.name"),
            env.conf.getAppId == application,
            (env.executorId == "driver") == local,
            env.conf.get("spark.executor.id") == env.executorId,
            serializer.deserialize[String](serializer.serialize("back")),
            env.closureSerializer.getClass.getName
          )
        }
        .collect()
    )
    val heard = context.collectionAccumulator[String]
    context.parallelize(Seq(1), 1).foreach { _ =>
      TaskContext
        .get()
        .addTaskCompletionListener[Unit](task => heard.add(s"first ${task.isCompleted()}"))
        .addTaskCompletionListener(new TaskCompletionListener {
          def onTaskCompletion(task: TaskContext): Unit = heard.add("second")
        })
        .addTaskFailureListener(new TaskFailureListener {
          def onTaskFailure(task: TaskContext, error: Throwable): Unit = heard.add("never")
        })
    }
    show("completion listeners")(heard.value.asScala)
    refused("failure listener", "failed, it was told") {
      context.parallelize(Seq(1), 1).foreach { _ =>
        val text = new StringBuilder("failed")
        val listener: (TaskContext, Throwable) => Unit = (_, _) => text.append(", it was told")
        TaskContext.get().addTaskFailureListener(listener)
        throw new IllegalStateException { override def getMessage: String = text.toString }
      }
    }
    show("barrier")(
      two
        .barrier()
        .mapPartitions { numbers =>
          val task = BarrierTaskContext.get()
          task.barrier()
          Iterator(
            (
              task.allGather(numbers.mkString).mkString,
              task.getTaskInfos().count(_.address.nonEmpty)
            )
          )
        }
        .collect()
    )
  }

  private def metrics(context: SparkContext, scratch: Path): Unit = {
    val file = Files.write(scratch.resolve("lines"), Seq("a", "b", "a").asJava).toUri.toString
    val lines = context.textFile(file, 1)
    show("input so far")(
      lines
        .mapPartitions { rows =>
          val input = TaskContext.get().taskMetrics().inputMetrics
          val before = input.recordsRead
          Iterator((before, rows.size, input.recordsRead))
        }
        .collect()
    )
    show("shuffled so far")(
      lines
        .map(_ -> 1)
        .groupByKey(1)
        .mapPartitions { groups =>
          val count = groups.size
          val metrics = TaskContext.get().taskMetrics()
          Iterator(
            (
              count,
              metrics.shuffleReadMetrics.recordsRead,
              metrics.shuffleReadMetrics.totalBytesRead > 0,
              metrics.diskBytesSpilled,
              metrics.executorRunTime
            )
          )
        }
        .collect()
    )
  }

  private def variables(context: SparkContext): Unit = {
    val names = new Names
    show("unregistered")((names.isRegistered, names.toString))
    context.register(names, "names")
    refused("registered twice", "twice")(context.register(names))
    val (whole, real) = (context.longAccumulator("whole"), context.doubleAccumulator("real"))
    val others = Seq(
      context.longAccumulator,
      context.doubleAccumulator,
      context.collectionAccumulator[Int]("list")
    )
    val table = context.broadcast(Array("x", "y"))
    context.parallelize(0 to 3, 2).foreach { number =>
      names.add(table.value(number % 2))
      whole.add(number.toLong)
      real.add(number / 2.0)
    }
    show("own accumulator")((names.value, names.name, names.copyAndReset().isZero))
    show("sums")(
      (whole.sum, whole.count, whole.avg, real.sum, real.count, real.avg, others.map(_.name))
    )
    show("described")(whole.toString.replace(s"id: ${whole.id}", "id"))
    show("broadcast")(table.toString == s"Broadcast(${table.id})")
    table.unpersist()
    table.unpersist(blocking = true)
    show("fetched again")(context.parallelize(0 to 1, 2).map(table.value(_)).collect())
    table.destroy()
    refused("destroyed", "after it was destroyed")(table.value)

    // Scala hides this method, but Java programs call it.
    val attempts = new LongAccumulator
    classOf[LongAccumulator]
      .getMethod("register", classOf[SparkContext], classOf[Option[_]], classOf[Boolean])
      .invoke(attempts, context, Some("attempts"), Boolean.box(true))
    whole.reset()
    refused("a task that counts and fails", "on purpose") {
      context.parallelize(Seq(1), 1).foreach { _ =>
        attempts.add(1); whole.add(1); sys.error("on purpose")
      }
    }
    show("failed tasks count")((attempts.name, attempts.sum > 0, whole.sum))
  }

  private def files(context: SparkContext, scratch: Path): Unit = {
    val zip = new ZipOutputStream(Files.newOutputStream(scratch.resolve("packed.zip")))
    zip.putNextEntry(new ZipEntry("inner/text"))
    zip.write("unpacked".getBytes)
    zip.close()
    context.addArchive(scratch.resolve("packed.zip").toUri.toString + "#opened")
    context.addFile(Files.write(scratch.resolve("plain"), "plain".getBytes).toString)
    val read = (name: String) => Files.readString(Paths.get(SparkFiles.get(name)))
    val names = Seq("opened/inner/text", "plain")
    show("files")((names.map(read), context.parallelize(names, 2).map(read).collect()))
    show("root")(Files.isDirectory(Paths.get(SparkFiles.getRootDirectory())))
    def own(paths: Seq[String]) =
      paths.filter(_.contains(scratch.toString)).map(_.replace(scratch.toString, ""))
    show("listed")((own(context.listFiles()), own(context.listArchives())))
  }

  private def storage(context: SparkContext): Unit = {
    def free = context.getExecutorMemoryStatus.values.map(_._2).sum
    val source = context.parallelize(1 to 3, 3).map { seed =>
      val noise = new Array[Byte](1 << 20); new java.util.Random(seed).nextBytes(noise); noise
    }
    val inMemory = source.map(identity).setName("in memory").cache()
    val onDisk = source.map(identity).persist(StorageLevel.DISK_ONLY)
    val unused = source.map(identity).cache()
    val before = free
    inMemory.count()
    onDisk.first()
    def infos = context.getRDDStorageInfo.filter(_.id > source.id).sorted
    Patience.until(infos.map(_.numCachedPartitions).sum == 4)
    show("cached")(
      infos.map(info =>
        (
          info.id - source.id,
          info.name,
          info.storageLevel,
          info.numPartitions,
          info.numCachedPartitions,
          info.isCached,
          info.memSize >> 20,
          info.diskSize >> 20,
          info.parentIds == Seq(source.id)
        )
      )
    )
    show("described")(infos.head.toString.replaceFirst("\\(\\d+\\)", ""))
    show("memory taken")(before - free > (2 << 20))
    val executors = context.statusTracker.getExecutorInfos
    show("executors")(
      (
        executors.length == context.getExecutorMemoryStatus.size,
        executors.map(_.cacheSize).sum >= (3 << 20),
        executors.forall(one =>
          one.host.nonEmpty && one.port >= 0 && one.usedOnHeapStorageMemory < one.totalOnHeapStorageMemory
        ),
        executors.map(one => one.usedOffHeapStorageMemory + one.totalOffHeapStorageMemory).sum
      )
    )
    Seq(inMemory, onDisk, unused).foreach(_.unpersist(blocking = true))
    show("released")(infos.length)
  }
}
