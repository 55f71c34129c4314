package dev.heddle.benchmarks.frames

import dev.heddle.benchmarks.FrameJob
import dev.heddle.examples.benchmark.Data
import org.apache.spark.sql.expressions.Window
import org.apache.spark.sql.functions._

/** Reads nested JSON with an inferred schema, cuts it into visits by windows, and counts steps. */
object Funnels extends FrameJob {
  final case class Device(system: String, version: Int)
  final case class Event(id: Long, time: Long, action: String, item: Option[String])
  final case class Upload(user: String, device: Device, events: Seq[Event])

  override def prepare(data: Data): Unit = {
    val users = data.scaled(60000)
    data.writeOnce(
      "uploads",
      spark
        .createDataFrame(generate(data, 300000) { (number, random) =>
          val start = 1700000000L + random.nextInt(7 * 86400)
          val events = Seq.tabulate(random.nextInt(1, 8)) { index =>
            val action = pick(random, "search", "view", "view", "view", "cart", "pay")
            val item = if (action == "search") None else Some(word(Data.skewed(random, 9000)))
            Event(number * 8 + index, start + random.nextInt(4000), action, item)
          }
          val device = Device(pick(random, "android", "ios", "web"), random.nextInt(10, 15))
          Upload(s"user${random.nextInt(users)}", device, events)
        })
        .write
        .json(_)
    )
  }

  def query(data: Data): AnyRef = {
    val inOrder = Window.partitionBy("user").orderBy("time", "id")
    val pause = col("time") - lag("time", 1).over(inOrder)
    def firstTime(action: String) = min(when(col("action") === action, col("time"))).as(action)
    val visits = spark.read
      .json(data.input("uploads"))
      .withColumn("event", explode(col("events")))
      .select("user", "device.system", "event.*")
      .withColumn("visit", sum(when(pause <= 1800, 0).otherwise(1)).over(inOrder))
      .groupBy("user", "visit", "system")
      .agg(
        size(collect_set("item")).as("items"),
        firstTime("view"),
        firstTime("cart"),
        firstTime("pay")
      )
    val carted = col("view") < col("cart")
    digest(
      visits
        .groupBy("system", "items")
        .agg(
          count("view"),
          count(when(carted, 1)),
          count(when(carted && col("cart") < col("pay"), 1))
        )
    )
  }
}
