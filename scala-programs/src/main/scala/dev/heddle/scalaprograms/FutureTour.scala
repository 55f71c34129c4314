package dev.heddle.scalaprograms

import dev.heddle.scalaprograms.Report._
import java.nio.file.Path
import org.apache.spark._
import org.apache.spark.api.java.JavaSparkContext
import org.apache.spark.rdd.{AsyncRDDActions, RDD}
import scala.concurrent.{Await, ExecutionContext, Future, Promise}
import scala.concurrent.duration._
import scala.util.Try

/** Asynchronous actions, and what Java's context has for Scala programs. */
object FutureTour extends Part {
  private implicit val executor: ExecutionContext = ExecutionContext.global

  private def await[T](future: Future[T]): T = Await.result(future, 5.minutes)

  def run(context: SparkContext, scratch: Path): Unit = {
    val numbers = context.parallelize(1 to 12, 4)
    actions(context, numbers)
    submitted(context, numbers)
    cancelled(context)
    unions(new JavaSparkContext(context), numbers)
  }

  private def actions(context: SparkContext, numbers: RDD[Int]): Unit = {
    val count = numbers.countAsync()
    show("countAsync")(
      (count.get(), count.isCompleted, count.isCancelled, count.value, count.jobIds.size)
    )
    show("collectAsync")(new AsyncRDDActions(numbers).collectAsync().get().toString)
    show("of nothing")(
      (context.emptyRDD[Int].countAsync().get(), context.emptyRDD[String].collectAsync().get())
    )
    for (limit <- Seq(0, 2, 7, 99)) show("takeAsync") {
      val taken = numbers.takeAsync(limit)
      (taken.get().toString, taken.jobIds.size, taken.jobIds == taken.jobIds.sorted)
    }
    for ((step, limit) <- Seq(1 -> 5, 2 -> 3, 2 -> 7, 3 -> 2, 7 -> 3, 1 -> 2))
      show("partitions taken from") {
        val calls = context.longAccumulator
        val sparse = context.parallelize(0 until 60, 60).filter { n => calls.add(1); n % step == 0 }
        (sparse.takeAsync(limit).get(), calls.value)
      }
    val sum = context.longAccumulator
    show("foreachAsync")((numbers.foreachAsync(sum.add(_)).get(), sum.value))
    show("foreachPartitionAsync")(
      (await(numbers.foreachPartitionAsync(rows => sum.add(rows.size))), sum.value)
    )
    show("combined")(await(for (a <- count; b <- numbers.collectAsync() if a > 0) yield b.sum + a))
    show("many")(await(Future.traverse((1 to 10).toList)(n => numbers.filter(_ > n).countAsync())))
    show("onComplete") {
      val told = Promise[Try[Long]]()
      numbers.countAsync().onComplete(told.success)
      await(told.future)
    }
    show("properties of every job") {
      context.setLocalProperty("asked", "then")
      val asked = numbers.map(_ => TaskContext.get().getLocalProperty("asked"))
      try asked.takeAsync(12).get().distinct
      finally context.setLocalProperty("asked", null)
    }
    val failing = numbers.map(n => 1 / (n - 9))
    refused("get", "Exception thrown in awaitResult")(failing.countAsync().get())
    refused("await", "/ by zero")(await(failing.takeAsync(12)))
    show("recover")(
      await(failing.collectAsync().recover { case e: SparkException => e.getCause.getClass })
    )
    val connection = new Object
    refused("closure", "Task not serializable")(numbers.foreachAsync(_ => connection.hashCode))
  }

  private def submitted(context: SparkContext, numbers: RDD[Int]): Unit = {
    val sum = (rows: Iterator[Int]) => rows.sum
    val sums = new Array[Int](2)
    var asked = 0
    val job = context.submitJob(numbers, sum, Seq(3, 1), sums.update, { asked += 1; sums })
    show("submitJob")(
      (Await.ready(job, 5.minutes).isCompleted, asked, job.get(), job.value, job.jobIds.size)
    )
    show("transformed")((await(job.transform(_.map(_.sum))), await(job.transformWith(_ => job))))
    def ignore(position: Int, result: Int): Unit = ()
    refused("failing handler", "Execution error") {
      await(context.submitJob(numbers, sum, Seq(0), (_: Int, _: Int) => sys.error("no room"), ()))
    }
    refused("failing result", "no result")(
      await(context.submitJob(numbers, sum, Seq(0), ignore, sys.error("no result")))
    )
    refused("no such partition", "non-existent partition")(
      context.submitJob(numbers, sum, Seq(4), ignore, ())
    )
    val both = new ComplexFutureAction[String]({ jobs =>
      for {
        first <- jobs.submitJob(numbers, sum, Seq(0), ignore, "first")
        second <- jobs.submitJob(numbers, sum, Nil, ignore, "second")
      } yield s"$first $second"
    })
    show("complex")((both.get(), both.isCompleted, both.isCancelled, both.value, both.jobIds.size))
    show("complex, transformed")(
      (await(both.transform(_.map(_.length))), await(both.transformWith(_ => both)))
    )
  }

  private def cancelled(context: SparkContext): Unit = {
    val endless = context.parallelize(Seq(1), 1).map { n =>
      while (!TaskContext.get().isInterrupted()) Thread.sleep(5)
      n
    }
    val simple =
      context.submitJob(endless, (_: Iterator[Int]).size, Seq(0), (_: Int, _: Int) => (), ())
    refused("timeout", "timed out")(Await.result(simple, 10.millis))
    show("pending")((simple.isCompleted, simple.value))
    simple.cancel()
    refused("cancelled", "cancelled")(await(simple))
    show("after cancelling")((simple.isCancelled, simple.isCompleted))

    val submitter = Promise[JobSubmitter]()
    val complex = new ComplexFutureAction[Unit]({ jobs => submitter.success(jobs); Future.never })
    def another() = await(submitter.future).submitJob(
      endless,
      (_: Iterator[Int]).size,
      Seq(0),
      (_: Int, _: Int) => (),
      ()
    )
    val part = another()
    complex.cancel()
    refused("cancelled complex", "Action has been cancelled")(await(complex))
    refused("its job", "cancelled")(await(part))
    refused("a later job", "Action has been cancelled")(another())
    val taken = endless.takeAsync(1)
    taken.cancel()
    show("cancelled take")((taken.isCancelled, taken.value.map(_.isFailure)))
    VersionedFiles.reasons(endless)
  }

  private def unions(java: JavaSparkContext, numbers: RDD[Int]): Unit = {
    val rows = numbers.coalesce(1).toJavaRDD()
    val pairs = rows.keyBy[Int](_ % 2)
    val doubles = rows.mapToDouble(_ / 2.0)
    show("Java's unions")(
      (
        java.union(rows, rows).rdd,
        java.union(pairs, pairs).rdd,
        java.union(doubles, doubles).srdd.collect()
      )
    )
    refused("of none", "Union called on no RDDs")(java.union(Seq(doubles).tail: _*))
    show("Java's env")(java.getClass.getMethod("env").invoke(java) eq SparkEnv.get)
  }
}
