package dev.heddle.benchmarks.heavy

import dev.heddle.benchmarks.RddJob
import dev.heddle.examples.benchmark.Data
import java.util.SplittableRandom
import scala.annotation.tailrec

/** Parses spreadsheet formulas into trees of case classes, and evaluates them. */
object Formulas extends RddJob {
  sealed trait Expression
  final case class Number(value: Long) extends Expression
  final case class Cell(name: String) extends Expression
  final case class Operation(sign: String, left: Expression, right: Expression) extends Expression

  private type Parsed = Either[String, (Expression, List[String])]

  private val Precedence = Map("+" -> 1, "-" -> 1, "*" -> 2, "/" -> 2)

  private def formula(random: SplittableRandom, depth: Int): String =
    if (depth > 0 && random.nextInt(5) > 0)
      Seq.fill(2)(formula(random, depth - 1)).mkString("(", pick(random, "+", "-", "*", "/"), ")")
    else if (random.nextBoolean()) random.nextInt(1000).toString
    else pick(random, "A", "B", "C") + random.nextInt(101)

  override def prepare(data: Data): Unit = data.writeOnce(
    "formulas",
    generate(data, 1200000) { (_, random) =>
      val text = s"${formula(random, 4)}+${formula(random, 3)}*${formula(random, 2)}"
      if (random.nextInt(50) == 0) text.init else text
    }.saveAsTextFile(_)
  )

  @tailrec
  private def tokens(text: List[Char], found: List[String] = Nil): List[String] = text match {
    case Nil => found.reverse
    case first :: _ if first.isLetterOrDigit =>
      val (token, rest) = text.span(_.isLetterOrDigit)
      tokens(rest, token.mkString :: found)
    case sign :: rest => tokens(rest, sign.toString :: found)
  }

  private def operand(input: List[String]): Parsed = input match {
    case "(" :: rest =>
      expression(rest, 1).flatMap {
        case (inner, ")" :: after) => Right((inner, after))
        case _ => Left("unclosed bracket")
      }
    case token :: rest if token.head.isDigit => Right((Number(token.toLong), rest))
    case token :: rest if token.head.isLetter => Right((Cell(token), rest))
    case _ => Left("missing operand")
  }

  /** Reads as far as the first sign whose precedence is below `lowest`. */
  private def expression(input: List[String], lowest: Int): Parsed = {
    def extend(parsed: Parsed): Parsed = parsed.flatMap {
      case (left, sign :: rest) if Precedence.get(sign).exists(_ >= lowest) =>
        extend(expression(rest, Precedence(sign) + 1).map { case (right, after) =>
          (Operation(sign, left, right), after)
        })
      case _ => parsed
    }
    extend(operand(input))
  }

  private def evaluate(tree: Expression, sheet: Map[String, Long]): Either[String, Long] =
    tree match {
      case Number(value) => Right(value)
      case Cell(name) => sheet.get(name).toRight("empty cell")
      case Operation(sign, left, right) =>
        for {
          first <- evaluate(left, sheet)
          second <- evaluate(right, sheet)
          _ <- Either.cond(sign != "/" || second != 0, (), "division by zero")
        } yield sign match {
          case "+" => first + second
          case "-" => first - second
          case "*" => first * second
          case _ => first / second
        }
    }

  def run(data: Data): AnyRef = {
    val cells = for (column <- "ABC"; row <- 1 to 100) yield s"$column$row" -> row * column.toLong
    val sheet = data.context.sc.broadcast(cells.toMap)
    lines(data, "formulas")
      .map(line => expression(tokens(line.toList), 1).flatMap(all => evaluate(all._1, sheet.value)))
      .map(_.fold(error => (error, 1L), value => ("sum", value)))
      .reduceByKey(_ + _)
      .collect()
      .sorted
      .toList
  }
}
