package dev.heddle.scalaprograms.linkage

import java.lang.invoke.MethodType
import java.lang.reflect.{Constructor, Field, Method, Modifier}

/** A method, constructor or field, as the JVM links it. */
private final case class Member(name: String, descriptor: String, modifiers: Int) {
  def signature: String = s"$name:$descriptor"
  def is(modifier: Int): Boolean = (modifiers & modifier) != 0
}

private object Member {
  def of(member: java.lang.reflect.Member): Member = {
    def descriptor(result: Class[_], parameters: Array[Class[_]]) =
      MethodType.methodType(result, parameters).toMethodDescriptorString
    val (name, text) = member match {
      case method: Method =>
        (method.getName, descriptor(method.getReturnType, method.getParameterTypes))
      case constructor: Constructor[_] =>
        ("<init>", descriptor(Void.TYPE, constructor.getParameterTypes))
      case field: Field => (field.getName, descriptor(field.getType, Array()).drop(2))
    }
    Member(name, text, member.getModifiers & (Modifier.methodModifiers | Modifier.fieldModifiers))
  }

  /** Scala's protected members are public to the JVM, so these are all that Scala can call. */
  def publicIn(owner: Class[_]): Seq[Member] = {
    val ofObject = classOf[Object].getMethods.filter(_ => owner.isInterface)
    (owner.getMethods.toSeq ++ ofObject ++ owner.getConstructors ++ owner.getFields).map(of)
  }
}

/**
 * What a program may expect of a class.
 *
 * @param abstractMethods
 *   all that a subclass must write, if a program can write one
 */
private final case class Expected(
    name: String,
    modifiers: Int,
    supertypes: Array[String],
    members: Array[Member],
    abstractMethods: Option[Array[String]]
)
