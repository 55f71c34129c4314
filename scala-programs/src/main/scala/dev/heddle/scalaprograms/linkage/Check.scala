package dev.heddle.scalaprograms.linkage

import java.io.{FileInputStream, ObjectInputStream}
import java.lang.reflect.Modifier
import java.lang.reflect.Modifier.{ABSTRACT, FINAL, INTERFACE, PUBLIC, STATIC}

/**
 * Prints each way in which the engine that runs it falls short of a [[Survey]], whose file is its
 * argument, and then how much it checked.
 */
object Check {
  def main(arguments: Array[String]): Unit = {
    val in = new ObjectInputStream(new FileInputStream(arguments.head))
    val classes =
      try in.readObject().asInstanceOf[Array[Expected]]
      finally in.close()
    for (expected <- classes) {
      val found =
        try faults(expected)
        catch { case missing @ (_: ClassNotFoundException | _: LinkageError) => Seq(s"$missing") }
      found.sorted.foreach(fault => println(s"${expected.name}: $fault"))
    }
    println(s"checked ${classes.map(_.members.length).sum} members")
  }

  private def load(name: String) = Class.forName(name, false, getClass.getClassLoader)

  private def faults(expected: Expected): Seq[String] = {
    val actual = load(expected.name)
    val members = Member.publicIn(actual)
    val bySignature = members.groupBy(_.signature)
    val ofMembers = expected.members.flatMap { member =>
      bySignature.get(member.signature) match {
        case None => Seq(s"lacks ${member.signature}")
        case Some(found) =>
          // Scala 2.12 alone leaves an object's field open to change.
          val allowed = member.modifiers | (if (member.name == "MODULE$") FINAL else 0)
          found
            .map(each => differences(each.modifiers, allowed))
            .minBy(_.size)
            .map(member.signature + " " + _)
      }
    }
    val unwritten = for {
      known <- expected.abstractMethods.toSeq
      member <- members if member.is(ABSTRACT) && !known.contains(member.signature)
    } yield s"${member.signature} is abstract"
    val supertypes = expected.supertypes.filterNot(load(_).isAssignableFrom(actual))
    (differences(actual.getModifiers, expected.modifiers) ++ supertypes.map(
      "is no " + _
    ) ++ ofMembers ++ unwritten).distinct
  }

  /** A class or member may be less final or less abstract than on Spark, but not more. */
  private def differences(actual: Int, expected: Int): Seq[String] = {
    def words(prefix: String, modifiers: Int) =
      Seq(modifiers).filter(_ != 0).map(prefix + Modifier.toString(_))
    words("is ", actual & ~expected & (FINAL | ABSTRACT | STATIC | INTERFACE)) ++
      words("is not ", expected & ~actual & (PUBLIC | STATIC | INTERFACE))
  }
}
