package dev.heddle.benchmarks.heavy

import dev.heddle.benchmarks.RddJob
import dev.heddle.examples.benchmark.Data
import java.io.{ByteArrayOutputStream, DataOutputStream}
import java.security.MessageDigest

/** Packs measurements into signed blocks, a batch at a time, as a writer to a database would. */
object Telemetry extends RddJob {
  final case class Point(metric: String, tags: Map[String, String], time: Long, value: Int) {
    def series: String =
      tags.toSeq.sorted.map { case (tag, text) => s"$tag=$text" }.mkString(s"$metric{", ",", "}")
  }

  private def encode(batch: Seq[Point]): Array[Byte] = {
    val bytes = new ByteArrayOutputStream
    val block = new DataOutputStream(bytes)
    for ((series, points) <- batch.groupBy(_.series).toSeq.sortBy(_._1)) {
      val ordered = points.sortBy(point => (point.time, point.value))
      block.writeUTF(series)
      block.writeLong(ordered.head.time)
      for ((before, point) <- (ordered.head +: ordered).zip(ordered)) {
        block.writeInt((point.time - before.time).toInt)
        block.writeShort(point.value)
      }
    }
    bytes.toByteArray
  }

  def run(data: Data): AnyRef =
    generate(data, 12000000) { (number, random) =>
      val tags = Map("host" -> word(random.nextInt(200)), "zone" -> pick(random, "east", "west"))
      val metric = pick(random, "cpu", "memory", "disk", "network")
      Point(metric, tags, number * 10 + random.nextInt(5000), random.nextInt(10000))
    }.mapPartitions { points =>
      val signer = MessageDigest.getInstance("SHA-256")
      points
        .grouped(20000)
        .map(encode)
        .map(block => (block.length.toLong, BigInt(signer.digest(block))))
    }.reduce((first, second) => (first._1 + second._1, first._2 ^ second._2))
}
