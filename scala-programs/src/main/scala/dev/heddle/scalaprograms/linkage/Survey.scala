package dev.heddle.scalaprograms.linkage

import java.io.{File, FileOutputStream, ObjectOutputStream}
import java.lang.reflect.Modifier.{ABSTRACT, STATIC}
import java.net.URLClassLoader
import scala.reflect.runtime.universe._
import scala.util.Try

/**
 * Runs on Spark. Writes what programs may expect of the promised classes to the file that its
 * argument names, and prints each member that no program in this jar uses.
 *
 * The JVM takes a `private[spark]` member for public, so Scala's own signatures tell them apart.
 */
object Survey {
  private val jars = sys.props("java.class.path").split(File.pathSeparator).map(new File(_))

  /** Hides Hadoop's annotations, which annotate themselves and so break Scala's reflection. */
  private val mirror = runtimeMirror(
    new URLClassLoader(jars.map(_.toURI.toURL), ClassLoader.getPlatformClassLoader) {
      override def findClass(name: String): Class[_] =
        if (name.startsWith("org.apache.hadoop.classification."))
          throw new ClassNotFoundException(name)
        else if (name.startsWith("scala.")) ClassLoader.getSystemClassLoader.loadClass(name)
        else super.findClass(name)
    }
  )

  def main(arguments: Array[String]): Unit = {
    val surveys = (Promised.whole ++ Promised.named.keys).distinct.flatMap { name =>
      val named = Promised.named.getOrElse(name, "")
      def survey(jvmName: String) = Try(Class.forName(jvmName, false, mirror.classLoader)).toOption
        .map(new ClassSurvey(_, Promised.whole.contains(name), named))
      val companion = survey(s"org.apache.spark.$name$$").filter(_.members.nonEmpty)
      val main = survey(s"org.apache.spark.$name").get
      Seq(main -> companion) ++ companion.map(_ -> None)
    }
    val out = new ObjectOutputStream(new FileOutputStream(arguments.head))
    try out.writeObject(surveys.map { case (survey, other) => survey.expected(other) }.toArray)
    finally out.close()
    val uses = new Uses(mirror.classLoader)
    for ((survey, _) <- surveys; member <- survey.introduced if !uses.has(survey.jvm, member))
      println(s"${survey.jvm.getName}.${member.signature}")
  }

  private def isVisible(symbol: Symbol): Boolean =
    symbol.isPublic || symbol.isProtected && !symbol.owner.isModuleClass

  private final class ClassSurvey(val jvm: Class[_], isWhole: Boolean, named: String) {
    private val symbol = mirror.classSymbol(jvm)
    private val declared = Member.publicIn(jvm)
    private val isOpen =
      isWhole && isVisible(if (symbol.isModuleClass) symbol.module else symbol)

    private val methods: Seq[(MethodSymbol, Member)] = for {
      method <- symbol.toType.members.toSeq.filter(_.isMethod).map(_.asMethod)
      if isOpen && isVisible(method) || method.name.decodedName.toString.matches(named)
      if !Set[Symbol](definitions.AnyClass, definitions.ObjectClass)(method.owner)
      if !Promised.excludes(method.owner.fullName)
      member <- compiled(method) if !Promised.excludes(member.descriptor)
    } yield method -> member

    val members: Seq[Member] = methods.map(_._2).distinct

    private val unwritten = declared.filter(_.is(ABSTRACT))
    private val isExtensible = isOpen && unwritten.forall(members.contains)

    /** The members that programs can call through this class and through none above it. */
    def introduced: Seq[Member] = methods.collect {
      case (method, member)
          if method.owner == symbol && method.overrides.isEmpty && isVisible(method) && isOpen &&
            (isExtensible && !symbol.isAbstract || !method.isConstructor) =>
        member
    }

    def expected(companion: Option[ClassSurvey]): Expected = {
      val forwarded = companion.toSeq.flatMap(_.members).map(_.signature).toSet
      val bodies = members.map(_.name + "$").toSet ++ Set("$init$", "MODULE$")
      val statics = declared.filter { member =>
        member.is(STATIC) && (forwarded(member.signature) || bodies(member.name))
      }
      val supertypes = symbol.baseClasses
        .filter(_ != symbol)
        .filter(base => isOpen && base.isPublic && !Promised.excludes(base.fullName))
        .filter(_ != definitions.AnyClass)
      Expected(
        jvm.getName,
        jvm.getModifiers,
        supertypes.map(base => mirror.runtimeClass(base.asClass).getName).toArray,
        (members ++ statics).toArray,
        Some(unwritten.map(_.signature).toArray).filter(_ => isExtensible)
      )
    }

    private def compiled(method: MethodSymbol): Seq[Member] = {
      val parameters =
        method.info.erasure.paramLists.flatten.map(each => mirror.runtimeClass(each.info))
      val candidates =
        if (method.name == termNames.CONSTRUCTOR)
          jvm.getConstructors.toSeq.filter(_ => method.owner == symbol)
        else jvm.getMethods.toSeq.filter(_.getName == method.name.encodedName.toString)
      candidates
        .filter(_.getParameterTypes.toList == parameters)
        .map(Member.of)
        .filterNot(_.is(STATIC))
    }
  }
}
