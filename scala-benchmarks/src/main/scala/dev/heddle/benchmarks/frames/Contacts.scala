package dev.heddle.benchmarks.frames

import dev.heddle.benchmarks.FrameJob
import dev.heddle.examples.benchmark.Data
import org.apache.spark.sql.functions._

/**
 * Cleans a day's edits with UDFs, merges the latest into a Parquet table, and saves that sorted.
 */
object Contacts extends FrameJob {
  final case class Contact(email: String, name: String, phone: Option[String], version: Long)

  private def email(number: Long): String = s"${word(number.toInt)}@example.com"

  override def prepare(data: Data): Unit = {
    val people = data.scaled(1200000)
    data.writeOnce(
      "contacts",
      spark
        .createDataFrame(generate(data, 1000000) { (number, random) =>
          val name = words(random, 2).map(_.capitalize).mkString(" ")
          Contact(email(number), name, Some(s"+${random.nextInt(1000000, 9999999)}"), 0)
        })
        .write
        .parquet(_)
    )
    data.writeOnce(
      "edits",
      spark
        .createDataFrame(generate(data, 500000) { (number, random) =>
          val address = email(random.nextInt(people))
          val phone = s"(${random.nextInt(1000)}) ${random.nextInt(10000)}"
          val typed = pick(random, address, address.toUpperCase, s" $address ")
          Contact(
            typed,
            words(random, 2).mkString("  "),
            pick(random, Some(phone), None),
            number + 1
          )
        })
        .write
        .json(_)
    )
  }

  def query(data: Data): AnyRef = {
    val tidyName = udf((name: String) => name.split("\\s+").map(_.capitalize).mkString(" "))
    val tidyPhone = udf { (phone: String) =>
      Option(phone).map(_.filter(_.isDigit)).filter(_.length == 7).map("+" + _)
    }
    val table = spark.read.parquet(data.input("contacts"))
    val latest = spark.read
      .schema(table.schema)
      .json(data.input("edits"))
      .withColumn("name", tidyName(col("name")))
      .withColumn("phone", tidyPhone(col("phone")))
      .groupBy(lower(trim(col("email"))).as("email"))
      .agg(max(struct("version", "name", "phone")).as("edit"))
    val merged = table.columns.tail.map(name => coalesce(col(s"edit.$name"), col(name)).as(name))
    table
      .join(latest, Seq("email"), "full_outer")
      .select(col("email") +: merged.toSeq: _*)
      .orderBy("name", "email")
      .write
      .parquet(data.output)
    digest(spark.read.parquet(data.output))
  }
}
