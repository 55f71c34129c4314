package dev.heddle.benchmarks.heavy

import dev.heddle.benchmarks.RddJob
import dev.heddle.examples.benchmark.Data
import java.util.SplittableRandom

/** Masks personal details in support tickets with regular expressions, and saves the rest. */
object Redaction extends RddJob {
  private val Ticket = """(\d+) \[(\w+)\] (.*)""".r
  private val Rules = Seq(
    "EMAIL" -> """[\w.+-]+@[\w-]+(?:\.[\w-]+)+""".r,
    "CARD" -> """\b(?:\d{4}[ -]?){3}(\d{4})\b""".r,
    "PHONE" -> """\+\d{1,3} \(\d{3}\) \d{3,4}-\d{4}""".r,
    "HOST" -> """\b\d{1,3}(?:\.\d{1,3}){3}\b""".r
  )

  private def detail(random: SplittableRandom): String = random.nextInt(4) match {
    case 0 => words(random, 2).mkString("", ".", "@example.com")
    case 1 => Seq.fill(4)(random.nextInt(1000, 10000)).mkString(pick(random, " ", "-", ""))
    case 2 => s"+1 (${random.nextInt(200, 999)}) 555-${random.nextInt(1000, 10000)}"
    case _ => Seq.fill(4)(random.nextInt(256)).mkString(".")
  }

  override def prepare(data: Data): Unit = data.writeOnce(
    "tickets",
    generate(data, 500000) { (number, random) =>
      val text = Seq.fill(3)(words(random, 12) :+ detail(random)).flatten.mkString(" ")
      s"$number [${pick(random, "billing", "delivery", "login", "spam")}] $text"
    }.saveAsTextFile(_)
  )

  private def redact(text: String): String = Rules.foldLeft(text) { case (rest, (kind, pattern)) =>
    pattern.replaceAllIn(rest, found => (kind :: found.subgroups).mkString("<", ":", ">"))
  }

  def run(data: Data): AnyRef = {
    lines(data, "tickets")
      .flatMap {
        case Ticket(id, queue, text) if queue != "spam" => Some(s"$id\t$queue\t${redact(text)}")
        case _ => None
      }
      .saveAsTextFile(data.output)
    digest(data.context.sc.textFile(data.output)).toString
  }
}
