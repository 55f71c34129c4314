package dev.heddle.scalaprograms

import java.nio.file.Path
import org.apache.spark.SparkContext
import org.apache.spark.rdd.RDD

/** Which of Scala's functions reach a task, and how the others are refused. */
object ClosureTour extends Part {
  import Report._

  private val NoReturn = "ReturnStatementInClosureException: Return statements aren't allowed"

  trait Steps {
    def numbers: RDD[Int]
    val step = 2
    def plain = numbers.map(_ + 1)
    def partial = numbers.collect { case number if number > 1 => number }
    def copied = { val local = step; numbers.map(_ + local) }
    def member = numbers.map(_ + step)
  }

  /** It is not serializable. */
  class Owner(val numbers: RDD[Int]) extends Steps {
    def nested = List(1, 2).map { outer =>
      val local = step
      numbers.map(number => (1 to number).map(_ + outer + local).sum).sum()
    }
    def innerPartial = numbers.map(number => List(number).collect { case 2 => 4 })
    def localMethod = { def next(number: Int) = number + 1; numbers.map(next) }
    def localLazy = { lazy val five = 5; numbers.map(_ + five) }
    def anonymous = numbers.map(new (Int => Int) with Serializable { def apply(n: Int) = -n })
    def localClass = { case class Box(number: Int); numbers.map(Box(_).number) }
  }

  def run(context: SparkContext, scratch: Path): Unit = {
    val numbers = context.parallelize(1 to 3, 2)
    val owner = new Owner(numbers)
    show("in a trait")(List(owner.plain, owner.partial, owner.copied))
    show("nested")(owner.nested)
    show("local")(List(owner.innerPartial, owner.localMethod, owner.localLazy, owner.anonymous))
    refused("a member", "NotSerializableException")(owner.member)
    refused("a local class", "Task not serializable")(owner.localClass)

    def mapped(): Any = numbers.map { number => if (number > 5) return 0; number }
    def filtered(): Any = numbers.filter { number => if (number > 5) return 0; true }
    def matched(): Any = numbers.collect { case 9 => return 0 }
    def reduced(): Any = numbers.keyBy(_ % 2).reduceByKey { (a, b) => if (a > 9) return 0; a + b }
    def visited(): Any = numbers.foreach(number => if (number > 5) return 0)
    def deep(): Any = numbers.map(number => List(number).foreach(n => if (n > 5) return 0))
    refused("return in map", NoReturn)(mapped())
    refused("return in filter", NoReturn)(filtered())
    refused("return in collect", NoReturn)(matched())
    refused("return in reduceByKey", NoReturn)(reduced())
    refused("return in foreach", NoReturn)(visited())
    refused("return in an inner function", "Task not serializable")(deep())
    show("return within the function")(numbers.map { number =>
      def first(): Int = { List(number).foreach(n => if (n > 1) return 7); 0 }
      first()
    })
  }
}
