package dev.heddle.libraries

import dev.heddle.scalaprograms.Patience
import java.io.File
import org.apache.hadoop.fs.Path
import org.apache.hadoop.mapreduce.TaskAttemptContext
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter
import org.apache.spark.TaskContext
import org.apache.spark.sql.functions._

/** Has two attempts of one partition both write all their rows and ask to commit. */
object SpeculativeWrite extends Part {
  private val Partitions = 12

  def run(visit: Visit): Unit = {
    import visit._
    import spark.implicits._
    check("race") {
      val marks = new Marks(scratch.toString)
      val rows = spark.range(0, 1200, 1, Partitions).mapPartitions { ids =>
        val task = TaskContext.get()
        ids.map(id => (id.toLong, task.partitionId(), task.attemptNumber())) ++ {
          marks.leave("written")
          if (task.partitionId() == 0) Patience.until(marks.count("written", 0) == 2)
          Iterator.empty
        }
      }
      withSettings("spark.sql.sources.outputCommitterClass" -> classOf[WatchedCommitter].getName) {
        rows.toDF("id", "part", "attempt").write.json(path("output"))
      }
      val written = spark.read.json(path("output"))
      Seq(
        "attempts of the slow partition" -> marks.count("written", 0),
        "commits of a partition" -> (0 until Partitions).map(marks.count("commit", _)).distinct,
        "rows, ids and attempts" -> written
          .agg(count("*"), count_distinct($"id"), count_distinct($"part", $"attempt"))
          .head()
      )
    }
  }
}

/** Lets the attempts of tasks see how far the others have come. */
final class Marks(directory: String) extends Serializable {
  def leave(step: String): Unit = {
    val task = TaskContext.get()
    new File(directory, s"$step-${task.partitionId()}-${task.taskAttemptId()}").createNewFile()
  }

  def count(step: String, partition: Int): Int =
    new File(directory).list().count(_.startsWith(s"$step-$partition-"))
}

/** Holds the first partition's commit until its rival has been refused, or has committed too. */
final class WatchedCommitter(output: Path, attempt: TaskAttemptContext)
    extends FileOutputCommitter(output, attempt) {
  private val marks = new Marks(output.getParent.toUri.getPath)

  override def commitTask(attempt: TaskAttemptContext): Unit = {
    marks.leave("commit")
    if (TaskContext.getPartitionId() == 0)
      Patience.until(marks.count("commit", 0) + marks.count("abort", 0) >= 2)
    super.commitTask(attempt)
  }

  override def abortTask(attempt: TaskAttemptContext): Unit = {
    marks.leave("abort")
    super.abortTask(attempt)
  }
}
