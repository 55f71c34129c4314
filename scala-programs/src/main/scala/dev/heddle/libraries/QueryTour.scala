package dev.heddle.libraries

import org.apache.spark.sql.Encoders
import org.apache.spark.sql.expressions.Aggregator
import org.apache.spark.sql.functions._

/** Joins, aggregations, subqueries, windows and the program's own functions. */
object QueryTour extends Part {

  /** Its buffer is no SQL type, and so travels through Kryo. */
  private object Letters extends Aggregator[String, Set[Char], String] {
    def zero = Set.empty
    def reduce(seen: Set[Char], word: String) = seen ++ word
    def merge(left: Set[Char], right: Set[Char]) = left ++ right
    def finish(seen: Set[Char]) = seen.toSeq.sorted.mkString
    def bufferEncoder = Encoders.kryo[Set[Char]]
    def outputEncoder = Encoders.STRING
  }

  def run(visit: Visit): Unit = {
    import visit._
    import spark.implicits._
    val shop = new Shop(spark)
    import shop._
    def query(name: String)(text: String): Unit = check(name)(spark.sql(text))

    for (strategy <- Seq("broadcast", "merge", "shuffle_hash", "shuffle_replicate_nl"))
      check(s"${strategy}_join") {
        Seq("inner", "left", "right", "full", "left_semi", "left_anti").map { kind =>
          val joined = sales.join(customers.hint(strategy), Seq("customer"), kind)
          (Exact(joined), Plans.operators(joined).filter(_.matches(".*(Join|Product).*")))
        }
      }
    query("unequalJoin")("SELECT id, name FROM sales s JOIN customers c ON s.id < c.region * 3")
    query("aggregates")(
      """SELECT fibre, count(*), count(DISTINCT customer), count(DISTINCT day), sum(price),
         avg(price), min(day), max_by(id, price * 1000 + id), sort_array(collect_set(customer)),
         percentile(id, 0.3), approx_count_distinct(id) FROM sales GROUP BY fibre"""
    )
    query("cube")(
      "SELECT fibre, day, grouping_id(), sum(price) FROM sales GROUP BY CUBE(fibre, day)"
    )
    check("pivot")(sales.groupBy("day").pivot("fibre").sum("price"))
    query("scalarSubqueries")(
      """SELECT name, (SELECT sum(price) FROM sales s WHERE s.customer = c.customer),
         (SELECT max(price) FROM sales) FROM customers c
         WHERE customer > (SELECT avg(customer) FROM sales)"""
    )
    query("existence")(
      """SELECT id FROM sales s WHERE customer NOT IN (SELECT customer FROM customers)
         OR EXISTS (SELECT 1 FROM customers c WHERE c.customer = s.id AND region = 1)"""
    )
    query("lateral")(
      """SELECT name, top FROM customers c,
         LATERAL (SELECT max(price) AS top FROM sales s WHERE s.customer = c.customer)"""
    )
    query("reusedExchange")(
      """WITH daily AS (SELECT day, sum(price) AS total FROM sales GROUP BY day)
         SELECT a.day, a.total - b.total FROM daily a JOIN daily b ON a.day = date_add(b.day, 1)"""
    )
    query("windows")(
      """SELECT id, dense_rank() OVER (PARTITION BY fibre ORDER BY day), lead(price) OVER byId,
         ntile(3) OVER byId, sum(price) OVER (ORDER BY id ROWS BETWEEN 2 PRECEDING AND CURRENT ROW)
         FROM sales WINDOW byId AS (PARTITION BY customer ORDER BY id)"""
    )
    query("sets")(
      """(SELECT customer FROM sales EXCEPT ALL SELECT customer FROM customers) UNION ALL
         (SELECT customer FROM sales INTERSECT SELECT region FROM customers)"""
    )
    query("nested")(
      """SELECT id, entry, transform(sequence(1, 3), n -> n * id), named_struct('day', day)
         FROM sales LATERAL VIEW posexplode(split(fibre, 'l')) AS place, entry DISTRIBUTE BY entry"""
    )
    check("sort")(sales.orderBy($"customer".desc_nulls_first, $"id").collect())
    check("limits") {
      val sorted = sales.orderBy("price", "id")
      (
        sales.take(250),
        sales.tail(3),
        sorted.offset(7).limit(4).collect(),
        sales.limit(300).count()
      )
    }
    check("placement") {
      Seq(
        sales.repartition(5),
        sales.repartition(3, $"fibre"),
        sales.coalesce(2),
        sales.repartitionByRange(3, $"id").filter("id < 9").coalesce(1)
      ).map(_.select($"id", spark_partition_id(), monotonically_increasing_id()))
    }
    check("sampling") {
      (
        sales.sample(0.1, 3).select($"id", rand(4)),
        sales.randomSplit(Array(1, 3), 5).map(_.select("id")),
        sales.stat.sampleBy("fibre", Map("wool" -> 0.2), 6)
      )
    }
    check("statistics") {
      (
        sales.select("price", "fibre").summary("count", "mean", "min", "50%"),
        sales.stat.approxQuantile("id", Array(0.2, 0.9), 0),
        sales.stat.bloomFilter("id", 600, 0.1).expectedFpp(),
        sales.stat.countMinSketch("fibre", 3, 16, 1).estimateCount("silk")
      )
    }
    check("udf") {
      val suffixes = context.broadcast(Map("wool" -> "len", "silk" -> "en"))
      val calls = context.longAccumulator
      spark.udf.register(
        "adjective",
        (fibre: String) => {
          calls.add(1)
          suffixes.value.get(fibre).map(fibre + _)
        }
      )
      (Exact(spark.sql("SELECT id, adjective(fibre) FROM sales")), calls.value)
    }
    check("udaf") {
      spark.udf.register("letters", udaf(Letters))
      spark.sql("SELECT customer, letters(fibre) FROM sales WHERE id < 99 GROUP BY customer")
    }
    check("interpreted") {
      withSettings(
        "spark.sql.codegen.wholeStage" -> false,
        "spark.sql.codegen.factoryMode" -> "NO_CODEGEN"
      )(
        sales.join(customers, "customer").groupBy("region").sum("price").orderBy("region").collect()
      )
    }
  }
}
