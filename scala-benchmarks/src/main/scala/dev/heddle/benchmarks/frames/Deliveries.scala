package dev.heddle.benchmarks.frames

import dev.heddle.benchmarks.FrameJob
import dev.heddle.examples.benchmark.Data
import org.apache.spark.sql.expressions.Aggregator
import org.apache.spark.sql.{Encoder, Encoders}

/** Turns vans' positions into legs with typed Datasets: groups, `joinWith` and an `Aggregator`. */
object Deliveries extends FrameJob {
  final case class Position(van: Int, time: Long, east: Int, north: Int, parcel: Option[String])
  final case class Van(id: Int, depot: String, electric: Boolean)
  final case class Leg(van: Int, metres: Long, delivered: Boolean)
  final case class Totals(metres: Long, longest: Long, parcels: Long)

  private object Total extends Aggregator[(Leg, Van), Totals, Totals] {
    def zero: Totals = Totals(0, 0, 0)
    def reduce(totals: Totals, row: (Leg, Van)): Totals =
      merge(totals, Totals(row._1.metres, row._1.metres, if (row._1.delivered) 1 else 0))
    def merge(first: Totals, second: Totals): Totals =
      Totals(
        first.metres + second.metres,
        first.longest.max(second.longest),
        first.parcels + second.parcels
      )
    def finish(totals: Totals): Totals = totals
    def bufferEncoder: Encoder[Totals] = Encoders.product
    def outputEncoder: Encoder[Totals] = bufferEncoder
  }

  override def prepare(data: Data): Unit = {
    val vans = data.scaled(40000)
    data.writeOnce(
      "positions",
      spark
        .createDataFrame(generate(data, 4000000) { (number, random) =>
          val parcel = if (random.nextInt(4) == 0) Some(s"P$number") else None
          Position(random.nextInt(vans), number, random.nextInt(9000), random.nextInt(9000), parcel)
        })
        .write
        .parquet(_)
    )
  }

  def query(data: Data): AnyRef = {
    import spark.implicits._
    val vans = generate(data, 40000) { (number, random) =>
      Van(number.toInt, word(random.nextInt(300)), random.nextBoolean())
    }.toDS()
    val legs = spark.read
      .parquet(data.input("positions"))
      .as[Position]
      .groupByKey(_.van)
      .flatMapGroups { (van, positions) =>
        val route = positions.toVector.sortBy(_.time)
        for ((from, to) <- route.zip(route.tail))
          yield Leg(
            van,
            math.hypot(to.east - from.east, to.north - from.north).round,
            to.parcel.isDefined
          )
      }
      .filter(_.metres > 100)
    digest(
      legs
        .joinWith(vans, legs("van") === vans("id"))
        .groupByKey { case (_, van) => (van.depot, van.electric) }
        .agg(Total.toColumn)
    )
  }
}
