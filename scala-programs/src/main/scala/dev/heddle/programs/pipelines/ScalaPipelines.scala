package dev.heddle.programs.pipelines

import dev.heddle.scalaprograms.{Gathered, Overlapping, Reversed}
import org.apache.spark.rdd.{OrderedRDDFunctions, PartitionPruningRDD, RDD, UnionRDD}

/**
 * Runs the random pipelines with Scala's types, operators and own RDDs. It takes the arguments of
 * [[Pipelines]], and shares its package to build on it. Some of Java's steps are drawn too, since a
 * program may mix the two.
 */
object ScalaPipelines {
  private def step(name: String, prepare: Rows => Rows = identity)(body: Typed => Rows): Step =
    new ScalaStep(name, prepare)(body)

  /** The keys' own ordering or its reverse, if they have one, or one under which keys may tie. */
  private def ordered(typed: Typed): OrderedRDDFunctions[typed.K, typed.V, (typed.K, typed.V)] = {
    import typed._
    val chosen =
      if (ordering == null || draws.oneIn(4))
        Ordering.comparatorToOrdering(PlacingStep.comparator(rows, draws)).asInstanceOf[Ordering[K]]
      else if (draws.oneIn(3)) ordering.reverse
      else ordering
    RDD.rddToOrderedRDDFunctions(pairs)(chosen, keyTag, valueTag)
  }

  private val placings = Array[Step](
    step("partitionBy") { typed =>
      import typed._
      next(pairs.partitionBy(draws.partitioner))
    },
    step("sortByKey") { typed =>
      PlacingStep.sort(
        typed.rows,
        typed.pipeline,
        (rising, count) => typed.java(ordered(typed).sortByKey(rising, count))
      )
    },
    step("sort within") { typed =>
      val sorted = ordered(typed).repartitionAndSortWithinPartitions(typed.draws.partitioner)
      PlacingStep.sorted(typed.rows, typed.java(sorted), typed.pipeline)
    },
    step("union") { typed =>
      import typed._
      val parts = Seq(pairs, if (draws.oneIn(2)) pairs else partner())
      next(if (draws.oneIn(2)) pairs.context.union(parts) else new UnionRDD(pairs.context, parts))
    },
    step("pruned")(typed => typed.next(PartitionPruningRDD.create(typed.pairs, _ % 3 != 1))),
    PlacingStep.REPARTITION,
    PlacingStep.COALESCE,
    PlacingStep.CACHE,
    PlacingStep.CHECKPOINT
  )

  private val own = Array[Step](
    step("own reversal")(typed => typed.next(new Reversed(typed.pairs))),
    step("own overlap", _.tamed.settled)(typed => typed.next(new Overlapping(typed.pairs))),
    step("own shuffle") { typed =>
      import typed._
      next(Gathered(pairs, draws.partitioner))
    },
    step("own shuffle in ranges") { typed =>
      import typed._
      next(Gathered(pairs, draws.partitioner, width = 2)).in(rows.order.afterGrouping)
    }
  )

  /** Pairs of numbers, for which the compiler picks subclasses of `Tuple2` that hold no boxes. */
  private def specialised(row: (Any, Any)): (Any, Any) = row match {
    case (key: Int, value: Int) => (key, value)
    case (key: Int, value: Double) => (key, value)
    case (key: Long, value: Long) => (key, value)
    case (key: Long, value: Double) => (key, value)
    case other => other
  }

  private val rowByRow = Array[Step](
    step("specialised") { typed =>
      import typed._
      next(
        pairs
          .mapPartitions(_.map(specialised(_).asInstanceOf[(K, V)]), preservesPartitioning = true)
      )
    },
    step("collect") { typed =>
      import typed._
      val values = rows.value
      next(pairs.collect { case row @ (_, value) if values.number(value) % 3 != 1 => row })
    },
    step("flatMapValues", _.tamed) { typed =>
      import typed._
      val values = rows.value
      next(pairs.flatMapValues(value => List.fill(values.number(value).toInt % 3)(value)))
    },
    step("captured variable", _.settled) { typed =>
      import typed._
      var calls = 0
      if (draws.contextual) digesting(pairs.mapValues { value => calls += 1; (value, calls) })
      else rows
    },
    step("glom")(typed => typed.next(typed.pairs.glom().flatMap(_.iterator))),
    step("zipPartitions", _.tamed.settled) { typed =>
      import typed._
      digesting(pairs.zipPartitions(pairs.values, true)(_.zip(_).map { case ((key, a), b) =>
        key -> Seq(a, b)
      }))
    },
    step("look", _.withFirstKeysFixed) { typed =>
      import typed._
      val key = rows.key.of(draws.random.nextInt(draws.keys), 1).asInstanceOf[K]
      pipeline.ran(pairs.countByKey().iterator.map(Digest.UNORDERED.of(_)).sum)
      pipeline.ran(summary(pairs.lookup(key)))
      if (ordering != null) pipeline.ran(pairs.keys.top(3).map(rows.key.number(_)).mkString("/"))
      rows
    },
    RowStep.MAP,
    RowStep.CAPTURE,
    RowStep.SAMPLE,
    RowStep.NUMBER
  )

  def main(arguments: Array[String]): Unit = {
    val groupings = ScalaGroupings.all
    val language = new Language(
      draws => ScalaKind.all(draws.random.nextInt(ScalaKind.all.size)),
      groupings,
      groupings,
      placings,
      own,
      rowByRow
    )
    Pipelines.runAll(language, arguments)
  }
}
