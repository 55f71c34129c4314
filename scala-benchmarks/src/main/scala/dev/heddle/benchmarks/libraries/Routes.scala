package dev.heddle.benchmarks.libraries

import dev.heddle.benchmarks.RddJob
import dev.heddle.examples.benchmark.Data
import org.apache.spark.graphx.{Edge, Graph, PartitionStrategy, VertexId}

/** Finds each town's nearest depot within ten roads, by Pregel with case classes as messages. */
object Routes extends RddJob {
  final case class Route(minutes: Int, depot: VertexId) {
    def isBetterThan(other: Route): Boolean =
      minutes < other.minutes || minutes == other.minutes && depot < other.depot
  }

  private def better(first: Route, second: Route): Route =
    if (first.isBetterThan(second)) first else second

  def run(data: Data): AnyRef = {
    val towns = data.scaled(150000)
    val roads = generate(data, 600000) { (_, random) =>
      Edge(random.nextInt(towns), random.nextInt(towns), random.nextInt(5, 90))
    }
    val routes = Graph
      .fromEdges(roads, 0)
      .partitionBy(PartitionStrategy.EdgePartition2D)
      .groupEdges(_ min _)
      .mapVertices((town, _) => if (town % 100 == 0) Option(Route(0, town)) else None)
      .pregel(Option.empty[Route], maxIterations = 10)(
        (_, known, offered) => (known.toList ++ offered).reduceOption(better),
        road =>
          for {
            start <- road.srcAttr.iterator
            route = start.copy(minutes = start.minutes + road.attr)
            if road.dstAttr.forall(route.isBetterThan)
          } yield (road.dstId, Some(route)),
        (first, second) => (first.toList ++ second).reduceOption(better)
      )
    (digest(routes.vertices), routes.vertices.filter(_._2.isEmpty).count())
  }
}
