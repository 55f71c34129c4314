package dev.heddle.libraries

import org.apache.spark.sql.DataFrame
import org.h2.tools.Server

/** Writes and reads an H2 database, which the driver serves on loopback. */
object JdbcTour extends Part {
  def run(visit: Visit): Unit = {
    import visit._
    import spark.implicits._
    val shop = new Shop(spark)
    import shop._
    System.setProperty("h2.bindAddress", "127.0.0.1")
    val database = s"mem:${scratch.getFileName}"
    val keeper = new org.h2.Driver().connect(s"jdbc:h2:$database", new java.util.Properties)
    val server = Server.createTcpServer("-tcpPort", "0", "-tcpDaemon").start()
    val options = Map(
      "url" -> s"jdbc:h2:tcp://127.0.0.1:${server.getPort}/$database",
      "driver" -> "org.h2.Driver"
    )
    def writer(rows: DataFrame, table: String) =
      rows.write.format("jdbc").options(options).option("dbtable", table)
    def reader = spark.read.format("jdbc").options(options)

    check("modes") {
      val results = Seq("ignore" -> 9, "append" -> 4, "ignore" -> 5, "overwrite" -> 2).map {
        case (mode, count) =>
          writer(sales.filter($"id" % 200 < count), "modes").mode(mode).save()
          Exact(reader.option("dbtable", "modes").load())
      }
      (results, FailureTour.failure(writer(sales, "modes").mode("errorifexists").save()))
    }
    check("partitioned") {
      writer(sales, "sales").option("batchsize", 50).option("numPartitions", 2).save()
      val bounds = Map("lowerBound" -> "0", "upperBound" -> "600", "numPartitions" -> "4")
      val rows = reader.options(bounds).option("partitionColumn", "id").option("dbtable", "sales")
      (rows.load().rdd.glom().map(_.length).collect(), Exact(rows.load().filter($"price" > 99)))
    }
    check("truncated") {
      writer(customers, "customers").save()
      writer(customers.limit(7), "customers").option("truncate", true).mode("overwrite").save()
      reader.option("query", "SELECT * FROM customers").load().join(sales, "customer")
    }
    server.stop()
    keeper.close()
  }
}
