package dev.heddle.scalaprograms.linkage

import java.io.File
import java.util.zip.ZipFile
import org.apache.xbean.asm9.{ClassReader, ClassVisitor, MethodVisitor, Opcodes}
import scala.collection.mutable

/** The methods that the tour calls or overrides, read from this jar. */
private final class Uses(loader: ClassLoader) {
  private val owners = mutable.Map[String, Set[String]]().withDefaultValue(Set.empty)

  locally {
    val jar = new ZipFile(new File(getClass.getProtectionDomain.getCodeSource.getLocation.toURI))
    try
      jar.stream
        .filter(
          _.getName.matches("(dev/heddle|org/apache/spark)/(?!.*(pipelines|linkage)/).*\\.class")
        )
        .forEach(entry => read(new ClassReader(jar.getInputStream(entry))))
    finally jar.close()
  }

  def has(owner: Class[_], member: Member): Boolean = owners(member.signature).exists { name =>
    val used = Class.forName(name.replace('/', '.'), false, loader)
    if (member.name == "<init>") used == owner else owner.isAssignableFrom(used)
  }

  private def read(file: ClassReader): Unit = {
    val calls = new MethodVisitor(Opcodes.ASM9) {
      override def visitMethodInsn(
          code: Int,
          owner: String,
          name: String,
          descriptor: String,
          isInterface: Boolean
      ): Unit =
        owners(s"$name:$descriptor") += owner
    }
    val methods = new ClassVisitor(Opcodes.ASM9) {
      override def visitMethod(
          access: Int,
          name: String,
          descriptor: String,
          generic: String,
          thrown: Array[String]
      ): MethodVisitor = {
        owners(s"$name:$descriptor") += file.getClassName
        calls
      }
    }
    file.accept(methods, ClassReader.SKIP_DEBUG)
  }
}
