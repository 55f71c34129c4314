package dev.heddle.libraries

import java.util.SplittableRandom
import org.apache.spark.sql.expressions.Window
import org.apache.spark.sql.functions._
import org.apache.spark.sql.{DataFrame, RelationalGroupedDataset, SparkSession}
import org.apache.spark.storage.StorageLevel

/** The columns that every step of a random program takes and gives. */
final case class Item(key: Option[Int], tag: String, amount: Long, price: Double, marks: Seq[Int])

/** Random DataFrame programs. A check's name is its seed. */
object RandomFrames extends Part {
  def run(visit: Visit): Unit = {
    require(visit.selection.nonEmpty, "Name the seeds, as in RandomFrames:0-9")
    for (seed <- visit.selection)
      visit.check(seed) {
        try new RandomFrame(visit.spark, seed.toInt).result()
        finally visit.spark.catalog.clearCache()
      }
  }
}

/**
 * One program. No step's rows depend on the order or the partitions of its input, so that every
 * plan must give the same. Prices are quarters, which add up exactly in any order.
 */
private final class RandomFrame(spark: SparkSession, seed: Int) {
  import spark.implicits._

  private val random = new SplittableRandom(seed)
  private val columns = Seq("key", "tag", "amount", "price", "marks").map(col)
  private var log = Vector.empty[Any]

  private def oneOf[T](choices: T*): T = choices(random.nextInt(choices.size))

  private def noted[T](choices: T*): T = {
    val choice = oneOf(choices: _*)
    log :+= choice
    choice
  }

  /** A tenth of the keys are null, and a fifth are 0. */
  private def source(rows: Int, keys: Int): DataFrame = {
    def draw(bound: Int) = pmod(xxhash64($"id", lit(random.nextInt())), lit(bound)).cast("int")
    val share = draw(10)
    spark
      .range(0, rows, 1, oneOf(1, 2, 5))
      .select(
        when(share > 2, draw(keys)).when(share > 0, 0).as("key"),
        when(draw(20) > 0, concat(lit("ééé").substr(lit(1), draw(4)), draw(9).cast("string")))
          .as("tag"),
        draw(1000).cast("long").as("amount"),
        (draw(400) / 4.0).as("price"),
        slice(array(draw(5), draw(50), draw(5)), lit(1), draw(4)).as("marks")
      )
  }

  private def partner(): DataFrame = source(oneOf(0, 30, 600, 600), 300)

  private def join(rows: DataFrame): DataFrame = {
    val kind = noted("inner", "left", "right", "full", "left_semi", "left_anti")
    val strategy = noted("merge", "merge", "shuffle_hash", "broadcast", "unhinted")
    // At most three partners a key keep the result small.
    val other = partner()
      .groupBy($"key".as("other"), $"amount" % 3)
      .agg(max("amount").as("extra"))
      .select("other", "extra")
    val equal = oneOf($"key" === $"other", $"key" <=> $"other")
    val joined = rows.join(
      if (strategy == "unhinted") other else other.hint(strategy),
      oneOf(equal, equal && $"amount" < $"extra"),
      kind
    )
    if (kind.startsWith("left_")) joined
    else
      joined
        .withColumn("amount", coalesce($"amount", lit(1L)) + coalesce($"extra", lit(2L)))
        .withColumn("price", coalesce($"price", lit(0.25)))
        .withColumn("marks", coalesce($"marks", array(lit(7))))
  }

  private def window(rows: DataFrame): DataFrame = {
    val group = Window.partitionBy(noted("key", "tag"))
    val ordered = group.orderBy(columns: _*)
    val value = noted(0, 1, 2, 3, 4) match {
      case 0 => rank().over(group.orderBy($"price".desc))
      case 1 => sum("amount").over(group.orderBy("amount").rangeBetween(-30, 10))
      case 2 => lag("amount", 2, -1).over(ordered)
      case 3 => sum("amount").over(ordered.rowsBetween(-3, 1))
      case _ => count("*").over(group)
    }
    rows.withColumn("amount", value.cast("long"))
  }

  private def summary(groups: RelationalGroupedDataset): DataFrame =
    groups.agg(
      coalesce(oneOf(sum("amount"), count_distinct($"amount"), count("*")), lit(0L)).as("amount"),
      coalesce(oneOf(sum("price"), max("price")), lit(0.0)).as("price"),
      oneOf(array(count("tag").cast("int")), sort_array(collect_set(size($"marks")))).as("marks")
    )

  private def subquery(rows: DataFrame): DataFrame = {
    rows.createOrReplaceTempView("outer_rows")
    partner().createOrReplaceTempView("inner_rows")
    val condition = noted(
      "price < (SELECT max(price) / 2 FROM inner_rows)",
      "key IN (SELECT key FROM inner_rows)",
      "amount NOT IN (SELECT amount FROM inner_rows)",
      "amount > (SELECT min(amount) FROM inner_rows i WHERE i.key = o.key)",
      "NOT EXISTS (SELECT 1 FROM inner_rows i WHERE i.amount = o.amount)"
    )
    spark.sql(s"SELECT * FROM outer_rows o WHERE $condition")
  }

  private val steps = Seq[(String, DataFrame => DataFrame)](
    "window" -> window,
    "join" -> join,
    "aggregate" -> (rows => summary(rows.groupBy($"key", $"tag"))),
    "cache" -> (_.persist(oneOf(StorageLevel.MEMORY_AND_DISK, StorageLevel.DISK_ONLY))),
    "cogroup" -> (rows => RandomFrame.cogroup(rows, partner())),
    "range" -> (_.repartitionByRange(noted(1, 3, 7), $"amount".desc, $"tag")),
    "subquery" -> subquery,
    "rollup" -> (rows => summary(rows.rollup($"tag", $"key"))),
    "top" -> (_.orderBy(columns.map(_.desc): _*).limit(noted(1, 40, 900))),
    "union" -> (rows => rows.union(oneOf(rows, partner()))),
    "exceptAll" -> (rows => rows.exceptAll(rows.filter($"amount" % 3 === 0))),
    "intersect" -> (rows => rows.intersect(rows.filter($"price" > 20))),
    "distinct" -> (_.withColumn("amount", $"amount" % 5).withColumn("price", lit(1.5)).distinct()),
    "explode" -> (_.withColumn("key", explode_outer($"marks"))),
    "filter" -> (_.filter(oneOf($"amount" % 4 =!= 0, $"tag".like("é%"), $"key" < 100))),
    "roundRobin" -> (_.repartition(noted(1, 3, 9))),
    "hash" -> (_.repartition(oneOf($"key", $"tag")).sortWithinPartitions("price")),
    "rebalance" -> (_.hint("rebalance")),
    "coalesce" -> (_.coalesce(noted(1, 2))),
    "checkpoint" -> (rows => if (noted(true, false)) rows.checkpoint() else rows.localCheckpoint()),
    "rdd" -> (rows => spark.createDataFrame(rows.rdd.repartition(3), rows.schema)),
    "groups" -> RandomFrame.groups,
    "udf" -> (_.withColumn("tag", RandomFrame.label($"tag", $"marks"))),
    "cross" -> (_.crossJoin(spark.range(0, 2, 1, 2).hint("shuffle_replicate_nl"))
      .withColumn("amount", $"amount" + $"id")),
    "join again" -> join
  )

  def result(): Any = {
    // Each kind of step comes first in turn.
    val chosen = steps(seed % steps.size) +: Seq.fill(1 + random.nextInt(3))(oneOf(steps: _*))
    val first = source(noted(1, 200, 3000, 3000, 3000), noted(5, 300, 2000))
    val rows = chosen.foldLeft(first) { case (input, (name, step)) =>
      log :+= name
      step(input).select(columns: _*)
    }
    val value = noted("collect", "sort", "iterate") match {
      case "collect" => rows
      case "sort" => rows.orderBy(columns: _*).collect()
      case _ => rows.orderBy(columns.reverse: _*).rdd.toLocalIterator.toList
    }
    (log.mkString(" "), Exact(value))
  }
}

/** The steps with closures, which must not hold a program. */
private object RandomFrame {
  private val label = udf((tag: String, marks: Seq[Int]) => s"${marks.sum % 7}$tag".take(4))

  private def groups(rows: DataFrame): DataFrame = {
    val spark = rows.sparkSession
    import spark.implicits._
    rows
      .as[Item]
      .groupByKey(_.amount % 50)
      .mapGroups((key, items) => Item(Some(key.toInt), "group", items.map(_.amount).sum, 1, Nil))
      .toDF()
  }

  private def cogroup(left: DataFrame, right: DataFrame): DataFrame = {
    val spark = left.sparkSession
    import spark.implicits._
    def grouped(rows: DataFrame) = rows.as[Item].groupByKey(_.key.getOrElse(-1))
    grouped(left)
      .cogroup(grouped(right)) { (_, items, others) =>
        val partners = others.size
        items.map(item => item.copy(amount = item.amount + partners))
      }
      .toDF()
  }
}
