package dev.heddle.programs.pipelines

import dev.heddle.scalaprograms.Gathered
import org.apache.spark.rdd.{CoGroupedRDD, RDD, ShuffledRDD}
import org.apache.spark.{Aggregator, ShuffleDependency}
import scala.collection.mutable.ArrayBuffer

/** Scala's operators that bring equal keys, or equal rows, together. */
private object ScalaGroupings {
  private def step(name: String, order: Order)(body: Typed => Rows): Step =
    new ScalaStep(name, _.withFirstKeysFixed)(body(_).in(order))

  private def byKey(name: String)(body: Typed => Rows) = step(name, Order.WITHIN_KEY)(body)

  private def joining(
      name: String
  )(join: (Typed, RDD[(Any, Any)], RDD[(Any, Any)]) => RDD[_]): Step =
    new ScalaStep(name, _.withFirstKeysFixed)({ typed =>
      import typed._
      val sides = Seq(pairs, partner()).map(_.asInstanceOf[RDD[(Any, Any)]])
      val Seq(left, right) = if (draws.oneIn(2)) sides else sides.reverse
      GroupingStep.inRuns(
        rows,
        java(join(typed, left, right).asInstanceOf[RDD[(K, Any)]]),
        pipeline
      )
    })

  private def function[V](reducer: Reducer, values: ValueType): (V, V) => V = {
    val reduce = reducer.on(values)
    (first, second) =>
      reduce.call(first.asInstanceOf[AnyRef], second.asInstanceOf[AnyRef]).asInstanceOf[V]
  }

  private def listing[K, V] = Aggregator[K, V, Vector[V]](Vector(_), _ :+ _, _ ++ _)

  val all: Array[Step] = Array(
    byKey("reduceByKey") { typed =>
      import typed._
      next(pairs.reduceByKey(function[V](pipeline.noted(Reducer.drawFor(rows, draws)), rows.value)))
    },
    byKey("sum") { typed =>
      import typed._
      val values = rows.value
      val numbers = pairs.mapValues(values.number(_))
      if (draws.oneIn(2)) digesting(numbers.reduceByKey(_ + _))
      else
        digesting(
          numbers
            .mapValues(number => (number.toDouble, 1))
            .reduceByKey((a, b) => (a._1 + b._1, a._2 + b._2))
        )
    },
    byKey("foldByKey") { untamed =>
      val typed = new Typed(untamed.rows.tamed, untamed.pipeline)
      import typed._
      val reducer = if (rows.order == Order.OPEN) Reducer.GREATER else Reducer.COMPOSE
      next(
        pairs.foldByKey(rows.value.of(0).asInstanceOf[V], draws.partitions)(
          function(reducer, rows.value)
        )
      )
    },
    byKey("aggregateByKey") { typed =>
      import typed._
      digesting(pairs.aggregateByKey(ArrayBuffer[V]())(_ += _, _ ++= _).mapValues(summary))
    },
    byKey("combineByKey") { typed =>
      import typed._
      val lists = pairs.combineByKeyWithClassTag[List[V]](
        (value: V) => List(value),
        (all: List[V], value: V) => value :: all,
        (first: List[V], second: List[V]) => second ::: first,
        draws.partitioner,
        draws.oneIn(2)
      )
      digesting(lists.mapValues(summary))
    },
    byKey("groupByKey") { typed =>
      import typed._
      digesting(pairs.groupByKey().mapValues(summary))
    },
    byKey("cogroup") { typed =>
      import typed._
      val sum = summary
      digesting(pairs.cogroup(partner(), pairs).mapValues { case (a, b, c) =>
        (sum(a), sum(b), sum(c))
      })
    },
    byKey("CoGroupedRDD") { typed =>
      import typed._
      val sum = summary
      digesting(
        new CoGroupedRDD[K](Seq(partner(), pairs), draws.partitioner).mapValues(_.map(sum).toList)
      )
    },
    byKey("ShuffledRDD") { typed =>
      import typed._
      val shuffled =
        new ShuffledRDD[K, V, Vector[V]](pairs, draws.partitioner).setAggregator(listing)
      digesting(shuffled.setMapSideCombine(draws.oneIn(2)).mapValues(summary))
    },
    byKey("own aggregation") { typed =>
      import typed._
      val shuffle = new ShuffleDependency(
        pairs,
        draws.partitioner,
        aggregator = Some(listing[K, V]),
        mapSideCombine = draws.oneIn(2)
      )
      digesting(new Gathered(shuffle, 1 + draws.random.nextInt(2)).mapValues(summary))
    },
    joining("join")((_, left, right) => left.join(right)),
    joining("leftOuterJoin")((typed, left, right) =>
      left.leftOuterJoin(right, typed.draws.partitions)
    ),
    joining("rightOuterJoin")((_, left, right) => left.rightOuterJoin(right)),
    joining("fullOuterJoin")((_, left, right) => left.fullOuterJoin(right)),
    joining("subtractByKey")((_, left, right) => left.subtractByKey(right)),
    step("distinct", Order.OPEN) { typed =>
      import typed._
      next(if (draws.oneIn(2)) pairs.distinct() else pairs.distinct(draws.partitions)(null))
    },
    step("intersection", Order.OPEN)(typed =>
      typed.next(typed.pairs.intersection(typed.partner()))
    ),
    step("subtract", Order.OPEN)(typed =>
      typed.next(typed.pairs.subtract(typed.partner())).in(Order.OPEN).tamed
    )
  )
}
