package dev.heddle.programs.pipelines

import dev.heddle.scalaprograms.Yarn
import scala.reflect.ClassTag

/** One of Scala's types of key, with the evidence that the compiler would pass along with it. */
private final class ScalaKind[T](
    name: String,
    make: (Long, Int) => T,
    read: T => Long,
    val hasVariants: Boolean
)(implicit
    val tag: ClassTag[T],
    val ordering: Ordering[T] = null
) extends KeyType {
  def of(number: Long, variant: Int): AnyRef = make(number, variant).asInstanceOf[AnyRef]
  def number(value: Any): Long = read(value.asInstanceOf[T])
  override def toString: String = name
}

private final case class Metres(value: Long) extends AnyVal

private sealed trait Weave
private case object Plain extends Weave
private final case class Twill(step: Long, under: Weave) extends Weave

private object Shade extends Enumeration {
  val Light, Middle, Dark = Value
}

private object ScalaKind {
  private def kind[T: ClassTag](name: String)(make: Long => T)(read: T => Long)(implicit
      ordering: Ordering[T] = null
  ) =
    new ScalaKind[T](name, (number, _) => make(number), read, false)

  val all: Seq[ScalaKind[_]] = Seq(
    kind("Int")(_.toInt - 20)(_ + 20L),
    kind("Long")(number => (number - 20) << 31)(value => (value >> 31) + 20),
    kind("Double")(number => (number - 20) / 4.0)(value => (value * 4).toLong + 20),
    kind("String")(number => s"é世 $number")(_.drop(3).toLong),
    kind("BigInt")(number => BigInt(number) << 50)(value => (value >> 50).toLong),
    kind("BigDecimal")(BigDecimal(_, 2))(value => (value * 100).toLong),
    kind("Ints")(number => (number.toInt % 7, number.toInt / 7))(pair => pair._1 + pair._2 * 7L),
    kind("Triple")(number => (s"t${number % 3}", Some(number % 2).filter(_ > 0), number))(_._3),
    kind("Option")(Option(_).filter(_ > 0))(_.getOrElse(0L)),
    kind("Either")(number => Either.cond(number % 2 == 0, number, s"$number"))(
      _.fold(_.toLong, identity)
    ),
    kind("CaseClass")(number => Yarn(s"c${number % 5}", number.toInt))(_.weight.toLong),
    kind("ValueClass")(Metres(_))(_.value),
    kind[Weave]("Sealed")(number => if (number == 0) Plain else Twill(number, Plain)) {
      case Twill(step, under) if under eq Plain => step
      case other => if (other eq Plain) 0 else -1
    },
    kind("Enumeration")(number => (Shade(number.toInt % 3), number))(_._2),
    kind("Set")(number => (0L to number % 6).map(number - _).toSet)(_.max),
    kind("Map")(number => Map("number" -> number, "rest" -> number % 3))(_("number")),
    // Sequences of different classes are equal.
    new ScalaKind[Seq[Long]](
      "Seq",
      (number, variant) => if (variant % 2 == 0) List(number, 1) else Vector(number, 1),
      _.head,
      true
    )
  )
}
