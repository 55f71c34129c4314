package dev.heddle.libraries

import java.nio.file.Files
import org.apache.spark.graphx._
import org.apache.spark.graphx.lib._
import org.apache.spark.graphx.util.GraphGenerators
import org.apache.spark.storage.StorageLevel
import scala.util.Random

/** GraphX's operators and algorithms. */
object GraphTour extends Part {
  def run(visit: Visit): Unit = {
    import visit._
    // Three clusters, with no edge between them.
    lazy val links = {
      val random = new Random(1)
      for (cluster <- 0 until 3; _ <- 0 until 45)
        yield (cluster * 20L + random.nextInt(20), cluster * 20L + random.nextInt(20))
    }
    lazy val graph = Graph.fromEdgeTuples(context.parallelize(links, 2), 1).cache()
    def whole[V, E](of: Graph[V, E]) = (of.vertices, of.edges.map(e => (e.srcId, e.dstId, e.attr)))

    check("structure")((graph.numVertices, graph.numEdges, graph.inDegrees, graph.degrees))
    check("triplets")(graph.mapVertices((id, _) => s"v$id").triplets.map(_.toString))
    check("operators") {
      val weighted = graph
        .outerJoinVertices(graph.outDegrees)((_, _, degree) => degree.getOrElse(0))
        .mapTriplets(edge => edge.srcAttr * 10 + edge.dstAttr)
      val kept = weighted.subgraph(_.attr > 21, (id, _) => id % 7 != 0)
      (whole(kept.reverse), whole(graph.mask(kept)), whole(weighted.mapEdges(_.attr / 2.0)))
    }
    check("strategies") {
      import PartitionStrategy._
      Seq(EdgePartition1D, EdgePartition2D, RandomVertexCut, CanonicalRandomVertexCut).map {
        graph
          .partitionBy(_, 4)
          .groupEdges(_ + _)
          .edges
          .mapPartitionsWithIndex((index, edges) => edges.map(edge => (index, edge.toString)))
      }
    }
    check("vertexSets") {
      val even = graph.degrees.filter(_._1 % 2 == 0)
      val named = context.parallelize(0L until 70L by 3, 3).map(id => (id, s"n$id"))
      (
        graph.degrees.minus(even),
        graph.degrees.diff(graph.degrees.mapValues(degree => degree min 4)),
        even.leftJoin(named)((_, degree, name) => (degree, name)),
        even.innerJoin(named)((_, degree, name) => name * degree),
        graph.vertices.aggregateUsingIndex[Int](context.parallelize(links.map(_._1 -> 1), 3), _ + _)
      )
    }
    check("neighbours")(graph.collectNeighborIds(EdgeDirection.Either).mapValues(_.sorted))
    check("messages") {
      graph.aggregateMessages[Long](edge => edge.sendToDst(edge.srcId), _ + _, TripletFields.None)
    }
    check("pregel") {
      graph
        .mapVertices((id, _) => if (id % 20 == 1) 0.0 else Double.PositiveInfinity)
        .pregel(Double.PositiveInfinity)(
          (_, known, offered) => known min offered,
          edge => Iterator(edge.dstId -> (edge.srcAttr + 1)).filter(_._2 < edge.dstAttr),
          _ min _
        )
        .vertices
    }
    check("pageRank")(graph.staticPageRank(4).vertices)
    check("convergedPageRank")(graph.pageRank(0.05).vertices)
    check("personalizedPageRank") {
      (
        graph.staticPersonalizedPageRank(3, 3).vertices,
        graph.staticParallelPersonalizedPageRank(Array(3L, 25L), 3).vertices
      )
    }
    check("components")(graph.connectedComponents().vertices)
    check("strongComponents")(graph.stronglyConnectedComponents(2).vertices)
    check("triangles")(graph.triangleCount().vertices)
    check("shortestPaths")(ShortestPaths.run(graph, Seq(2L, 22L)).vertices)
    check("labelPropagation")(LabelPropagation.run(graph, 3).vertices)
    check("svdPlusPlus") {
      val ratings = links.map { case (user, item) => Edge(user, 100 + item, 1.0 + item % 5) }
      val settings = new SVDPlusPlus.Conf(2, 1, 0, 5, 0.007, 0.007, 0.005, 0.015)
      val (model, mean) = SVDPlusPlus.run(context.parallelize(ratings, 2), settings)
      // The factors start from an unseeded generator.
      (mean, model.vertices.mapValues(_._1.length))
    }
    check("generators") {
      (
        whole(GraphGenerators.logNormalGraph(context, 30, 2, 1.0, 0.5, seed = 5)),
        whole(GraphGenerators.gridGraph(context, 3, 4)),
        whole(GraphGenerators.starGraph(context, 6))
      )
    }
    check("loader") {
      val lines = "# comment" +: links.map { case (from, to) => s"$from\t$to" }
      Files.writeString(scratch.resolve("edges"), lines.mkString("\n"))
      val level = StorageLevel.MEMORY_AND_DISK_SER
      whole(GraphLoader.edgeListFile(context, path("edges"), true, 3, level, level))
    }
    check("checkpoint") {
      val doubled = graph.mapVertices((id, _) => id * 2).mapEdges(_.srcId)
      doubled.checkpoint()
      val counts = (doubled.vertices.count(), doubled.edges.count())
      doubled.unpersist(blocking = true)
      (counts, doubled.isCheckpointed, doubled.getCheckpointFiles.size, whole(doubled))
    }
  }
}
