package dev.heddle.libraries

/** Reads, joins and writes, for a listener that records lineage. */
object Provenance extends Part {
  def run(visit: Visit): Unit = {
    import visit._
    import spark.implicits._

    check("join") {
      Seq(1 -> "Ada", 2 -> "Bo").toDF("id", "name").write.parquet(path("people"))
      Seq(1 -> 10, 1 -> 20, 2 -> 5).toDF("id", "amount").write.json(path("orders"))
      val orders = spark.read.schema("id INT, amount INT").json(path("orders"))
      val joined = spark.read.parquet(path("people")).join(orders, "id")
      joined.groupBy("name").sum("amount").toDF("name", "total").write.parquet(path("totals"))
      "written"
    }
  }
}
