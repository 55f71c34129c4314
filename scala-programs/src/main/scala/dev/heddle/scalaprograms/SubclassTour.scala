package dev.heddle.scalaprograms

import dev.heddle.scalaprograms.LineageTour.lineage
import dev.heddle.scalaprograms.Report._
import java.nio.file.Path
import org.apache.spark._
import org.apache.spark.programs.Insider
import org.apache.spark.rdd.{RDD, ShuffledRDD}
import org.apache.spark.serializer.KryoSerializer
import org.apache.spark.storage.StorageLevel
import org.apache.spark.util.LongAccumulator

/** A program's own subclasses of `RDD`. */
object SubclassTour extends Part {
  def run(context: SparkContext, scratch: Path): Unit = {
    val numbers = context.parallelize(1 to 9, 3)
    sources(context)
    narrow(numbers)
    shuffles(numbers.keyBy(_ % 4))
    context.setCheckpointDir(scratch.toUri.toString)
    kept(numbers)
    overriding(numbers)
    mistakes(context)
  }

  private def sources(context: SparkContext): Unit = {
    val squares = new Squares(context, 3)
    show("own source")((squares, squares.take(4), squares.lookup(2), lineage(squares)))
    show("own partitions")(
      squares.partitions
        .map(each => (each.asInstanceOf[Span].numbers, each.hashCode, each == each))
        .toList
    )
    show("own places")(Seq(squares, squares.mapValues(-_), squares ++ squares.map(identity)).map {
      rdd =>
        rdd.partitions.map(rdd.preferredLocations(_).toList).toList
    })
    show("own partitioner")(
      (
        squares.reduceByKey(_ + _),
        squares.join(squares).count(),
        lineage(squares.reduceByKey(_ + _))
      )
    )
    show("own source, from Java")(squares.toJavaRDD().count())
    show("own source's name")(squares.toString.replaceAll("\\[\\d+]", ""))
  }

  /** Takes turns between two parents, whose partitions lie one after the other. */
  private final class Chained(first: RDD[Int], second: RDD[Int])
      extends RDD[Int](
        first.context,
        Seq(new OneToOneDependency(first), new RangeDependency(second, 0, 1, 1))
      ) {
    override protected def getPartitions: Array[Partition] =
      first.partitions.map(each =>
        Window(each.index, each +: second.partitions.take(1).filter(_ => each.index == 1).toList)
      )

    def compute(split: Partition, task: TaskContext): Iterator[Int] =
      split.asInstanceOf[Window].parents.iterator.zipWithIndex.flatMap { case (each, index) =>
        parent[Int](index).iterator(each, task)
      }
  }

  private def narrow(numbers: RDD[Int]): Unit = {
    val pairs = numbers.keyBy(_ % 3)
    val parents = Seq[(String, RDD[_])](
      "a collection" -> numbers,
      "a union" -> (numbers ++ numbers.map(-_)),
      "a coalesce" -> numbers.coalesce(2),
      "a cartesian" -> numbers.filter(_ % 4 == 0).cartesian(numbers.coalesce(1).filter(_ < 3)),
      "a zip" -> numbers.zip(numbers).zipWithIndex(),
      "a sample" -> numbers.sample(false, 0.7, 3),
      "a sort" -> numbers.sortBy(-_),
      "a join" -> pairs.reduceByKey(_ + _).join(pairs.groupByKey().mapValues(_.size)),
      "an own RDD" -> new Overlapping(new Squares(numbers.context, 2))
    )
    for ((name, parent) <- parents) show(s"own RDDs over $name") {
      val rows = parent.map(render(_))
      val direct = parent.asInstanceOf[RDD[Any]]
      (
        new Reversed(direct).map(render(_)).collect(),
        new Overlapping(direct),
        new Overlapping(rows).count()
      )
    }
    show("own narrow dependency")(lineage(new Overlapping(new Reversed(numbers))))
    show("own RDD of two parents")(new Chained(numbers, numbers.sortBy(-_)))
    show("own RDD before a shuffle")(new Overlapping(pairs).reduceByKey(_ + _, 2))
    show("own RDDs in a long chain")(
      (1 to 41).foldLeft(numbers)((rdd, _) => new Reversed(rdd).map(_ + 1)).collect()
    )
    show("own RDD's arrays")(
      (new Reversed(numbers).take(2), new Reversed(numbers.map(_.toString)).glom().first())
    )
  }

  /** A subclass of one of Spark's own RDDs. */
  private final class Negated(pairs: RDD[(Int, Int)])
      extends ShuffledRDD[Int, Int, Int](pairs, Remainder(2)) {
    override def compute(split: Partition, task: TaskContext): Iterator[(Int, Int)] =
      super.compute(split, task).map { case (key, value) => key -> -value }
  }

  private def shuffles(pairs: RDD[(Int, Int)]): Unit = {
    val kryo = new KryoSerializer(pairs.context.getConf)
    val summing = Some(Aggregator[Int, Int, Long](_.toLong, _ + _, _ + _))
    show("own shuffle")((Gathered(pairs, Remainder(3)), lineage(Gathered(pairs, Remainder(3)))))
    show("own shuffle, read in ranges")(Gathered(pairs, Remainder(3), width = 2))
    for (mapSide <- Seq(false, true))
      show(s"own shuffle that sorts, and combines before it: $mapSide") {
        val shuffle = new ShuffleDependency(
          pairs,
          Remainder(3),
          kryo,
          Some(Ordering.Int.reverse),
          summing,
          mapSide
        )
        new Gathered(shuffle, 2).glom().collect()
      }
    show("own shuffles in a row")(
      Gathered(Gathered(pairs, Remainder(3)).map(_.swap), Remainder(2))
        .mapValues(-_)
        .reduceByKey(_ + _)
    )
    show("own shuffle is written once") {
      val written = pairs.context.longAccumulator
      val shuffle =
        new ShuffleDependency[Int, Int, Int](pairs.map { row => written.add(1); row }, Remainder(2))
      val other = new ShuffleDependency[Int, Int, Int](pairs, Remainder(2))
      (
        new Gathered(shuffle, 1).count(),
        new Gathered(shuffle, 2).count(),
        written.value,
        other.shuffleId - shuffle.shuffleId
      )
    }
    show("own reader of an operator's shuffle")(
      new Gathered(
        pairs
          .reduceByKey(_ + _, 3)
          .dependencies
          .head
          .asInstanceOf[ShuffleDependency[Int, Int, Int]],
        3
      )
    )
    show("own subclass of ShuffledRDD")(new Negated(pairs))
  }

  private final class Counted(previous: RDD[Int], computed: LongAccumulator)
      extends RDD[Int](previous) {
    override protected def getPartitions: Array[Partition] = previous.partitions

    def compute(split: Partition, task: TaskContext): Iterator[Int] = {
      logDebug(s"Computing ${split.index} of $id")
      computed.add(1)
      new InterruptibleIterator(task, previous.iterator(split, task))
    }
  }

  private def kept(numbers: RDD[Int]): Unit = {
    def counting(name: String)(body: RDD[Int] => Any): Unit = show(name) {
      val computed = numbers.context.longAccumulator
      val rdd = new Counted(numbers, computed)
      try { (render(body(rdd)), computed.value) }
      finally rdd.unpersist(true)
    }
    counting("own RDD is lazy")(_.map(_ + 1).first())
    counting("own RDD, cached")(rdd => (rdd.cache().count(), rdd.sum()))
    counting("own RDD, on disk and read by another")(rdd =>
      (rdd.persist(StorageLevel.DISK_ONLY).count(), new Reversed(rdd).collect())
    )
    counting("own RDD, checkpointed locally")(rdd =>
      (rdd.localCheckpoint().count(), rdd.sum(), lineage(rdd))
    )
    counting("own RDD, checkpointed") { rdd =>
      rdd.checkpoint()
      (
        rdd.count(),
        rdd.isCheckpointed,
        Insider.readCheckpoint(rdd).collect(),
        new Overlapping(rdd).collect(),
        lineage(rdd)
      )
    }
    counting("own RDD over a checkpoint") { rdd =>
      val middle = rdd.map(-_)
      middle.checkpoint()
      val above = new Reversed(middle)
      (above.collect(), middle.isCheckpointed, above.collect(), lineage(above))
    }
    show("a checkpoint clears own dependencies") {
      val rdd = new Overlapping(numbers)
      rdd.checkpoint()
      (rdd.isCleared, rdd.count(), rdd.isCleared, rdd.collect(), new Reversed(rdd).collect())
    }
  }

  /** Hands its storage and its count to its parent, as the RDDs of a graph do. */
  private final class Facade(blocks: RDD[Array[Int]]) extends RDD[Int](blocks) {
    override protected def getPartitions: Array[Partition] = blocks.partitions
    def compute(split: Partition, task: TaskContext): Iterator[Int] =
      firstParent[Array[Int]].iterator(split, task).flatMap(_.iterator)

    override def persist(level: StorageLevel): this.type = { blocks.persist(level); this }
    override def unpersist(blocking: Boolean): this.type = { blocks.unpersist(blocking); this }
    override def getStorageLevel: StorageLevel = blocks.getStorageLevel
    override def setName(name: String): this.type = { blocks.setName(s"blocks of $name"); this }
    override def checkpoint(): Unit = blocks.checkpoint()
    override def isCheckpointed: Boolean = firstParent[Array[Int]].isCheckpointed
    override def count(): Long = -blocks.map(_.length).reduce(_ + _)
    override def collect(): Array[Int] = super.collect().reverse

    def inherited: (String, Boolean) = (getOutputDeterministicLevel.toString, isBarrier_)
  }

  private def overriding(numbers: RDD[Int]): Unit = {
    val blocks = numbers.glom()
    val facade = new Facade(blocks)
    show("overridden storage")(
      (
        facade.setName("warp").cache().getStorageLevel.description,
        blocks.name,
        numbers.context.getPersistentRDDs.get(facade.id)
      )
    )
    show("overridden checkpoint") {
      facade.checkpoint()
      (
        facade.isCheckpointed,
        facade.sum(),
        facade.isCheckpointed,
        facade.unpersist().getStorageLevel.description
      )
    }
    show("overridden actions")(
      (
        facade.count(),
        facade.collect(),
        facade.map(_ + 1).count(),
        facade.toJavaRDD().count(),
        facade.toJavaRDD().collect().toArray
      )
    )
    show("inherited properties")(
      Seq(blocks, numbers.repartition(2).glom(), numbers.barrier().mapPartitions(identity).glom())
        .map(new Facade(_).inherited)
    )
  }

  private final class Misnumbered(context: SparkContext) extends Squares(context, 2) {
    override protected def getPartitions: Array[Partition] = super.getPartitions.reverse
  }

  private final class Holding(context: SparkContext, val held: AnyRef) extends Squares(context, 2)

  private final class Failing(context: SparkContext) extends Squares(context, 2) {
    override def compute(split: Partition, task: TaskContext): Iterator[(Int, Int)] =
      throw new IllegalStateException("a broken heddle")
  }

  private def mistakes(context: SparkContext): Unit = {
    refused("own partitions out of order", "partitions(0).partition == 1")(
      new Misnumbered(context).count()
    )
    refused("own RDD that cannot be written", "not serializable")(
      new Holding(context, new Object).count()
    )
    refused("own RDD that fails", "a broken heddle")(new Failing(context).count())
  }
}
