package dev.heddle.benchmarks

import dev.heddle.examples.benchmark.Data
import org.apache.spark.sql.functions.{col, count, hash, sum}
import org.apache.spark.sql.{Dataset, Row, SparkSession}

/** A job that needs a session. Setting the session up is part of its first round. */
abstract class FrameJob extends RddJob {
  lazy val spark: SparkSession = SparkSession.builder().getOrCreate()

  def query(data: Data): AnyRef

  /** Clears the session's cache, so that the next round cannot reuse it. */
  final def run(data: Data): AnyRef =
    try query(data)
    finally spark.catalog.clearCache()

  /** The number of rows and a sum of their hashes, which do not depend on their order. */
  def digest(rows: Dataset[_]): Row = rows.select(count("*"), sum(hash(col("*")))).head()
}
