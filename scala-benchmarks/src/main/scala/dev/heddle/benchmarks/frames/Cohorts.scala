package dev.heddle.benchmarks.frames

import dev.heddle.benchmarks.FrameJob
import dev.heddle.examples.benchmark.Data
import java.time.LocalDate
import org.apache.spark.sql.functions.countDistinct

/** Makes three reports from one cached SQL view of Parquet: a pivot, a rollup and a ranking. */
object Cohorts extends FrameJob {
  final case class Invoice(customer: Int, country: String, day: LocalDate, cents: Long)

  override def prepare(data: Data): Unit = {
    val customers = data.scaled(150000)
    data.writeOnce(
      "invoices",
      spark
        .createDataFrame(generate(data, 1500000) { (_, random) =>
          val customer = random.nextInt(customers)
          val day = LocalDate.of(2024, 1, 1).plusDays(customer % 365 + Data.skewed(random, 365))
          Invoice(customer, word(customer % 23), day, random.nextInt(100, 50000))
        })
        .write
        .parquet(_)
    )
  }

  def query(data: Data): AnyRef = {
    spark.read.parquet(data.input("invoices")).createOrReplaceTempView("invoices")
    val activity = spark.sql("""
      WITH firsts AS (SELECT customer, trunc(min(day), 'month') AS cohort FROM invoices GROUP BY 1)
      SELECT customer, country, cohort, CAST(cents / 100 AS DECIMAL(10, 2)) AS amount,
             CAST(months_between(trunc(day, 'month'), cohort) AS INT) AS age
      FROM invoices JOIN firsts USING (customer)""")
    activity.cache().createOrReplaceTempView("activity")
    val retention = activity.groupBy("cohort").pivot("age").agg(countDistinct("customer"))
    val revenue = spark.sql("""
      SELECT country, cohort, age, sum(amount) FROM activity
      GROUP BY ROLLUP (country, cohort, age)""")
    val best = spark.sql("""
      SELECT * FROM (
        SELECT country, customer,
               rank() OVER (PARTITION BY country ORDER BY sum(amount) DESC) AS place
        FROM activity GROUP BY country, customer)
      WHERE place <= 10""")
    List(retention, revenue, best).map(digest(_))
  }
}
