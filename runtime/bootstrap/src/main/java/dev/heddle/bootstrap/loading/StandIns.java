package dev.heddle.bootstrap.loading;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;

/**
 * Empty classes that stand in for those of Spark's which Heddle lacks, so that a program can
 * register them with Kryo. {@code spark.kryo.registrationRequired} makes programs do that.
 */
public final class StandIns {
  private static final List<String> COMES_WITH_SPARK =
      List.of("org.apache.spark.", "org.sparkproject.", "scala.", "org.roaringbitmap.", "breeze.");

  /** These always get a stand-in, as programs may name them far from where they register them. */
  private static final List<String> ALWAYS =
      List.of(
          "org.apache.spark.internal.io.FileCommitProtocol$",
          "org.apache.spark.util.collection.BitSet",
          "org.apache.spark.util.collection.OpenHash",
          "org.apache.spark.util.BoundedPriorityQueue",
          "org.apache.spark.scheduler.CompressedMapStatus",
          "org.apache.spark.scheduler.HighlyCompressedMapStatus",
          "org.apache.spark.storage.BlockManagerId",
          "scala.collection.mutable.WrappedArray$of",
          "scala.reflect.ClassTag$$anon$",
          "scala.reflect.ManifestFactory$$anon$");

  private static final ThreadLocal<Boolean> REGISTERING = new ThreadLocal<>();

  private StandIns() {}

  /** Says whether this thread is running the program's registrations. */
  public static void allow(boolean registering) {
    REGISTERING.set(registering);
  }

  /** Whether Spark's jars have this package. The name may be that of an array. */
  public static boolean comesWithSpark(String className) {
    return startsWithAny(className.replaceFirst("^\\[+L", ""), COMES_WITH_SPARK);
  }

  /** Whether programs name this class only to register it. */
  public static boolean isOnlyRegistered(String className) {
    return startsWithAny(className, ALWAYS);
  }

  static boolean isWanted(String className) {
    return startsWithAny(className, ALWAYS)
        || (startsWithAny(className, COMES_WITH_SPARK)
            && (Objects.equals(REGISTERING.get(), true) || callerRegisters()));
  }

  /** Whether the class whose code names the missing one calls {@code registerKryoClasses}. */
  private static boolean callerRegisters() {
    return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
        .walk(
            frames ->
                frames
                    .map(StackWalker.StackFrame::getDeclaringClass)
                    .filter(type -> type != StandIns.class && type != ApplicationClassLoader.class)
                    .filter(type -> type.getClassLoader() != null)
                    .findFirst())
        .filter(type -> type.getClassLoader() instanceof ApplicationClassLoader)
        .filter(StandIns::registers)
        .isPresent();
  }

  private static boolean registers(Class<?> type) {
    String file = "/" + type.getName().replace('.', '/') + ".class";
    try (InputStream in = type.getResourceAsStream(file)) {
      return in != null
          && new String(in.readAllBytes(), StandardCharsets.ISO_8859_1)
              .contains("registerKryoClasses");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static boolean startsWithAny(String name, List<String> prefixes) {
    for (String prefix : prefixes) {
      if (name.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }

  /** The file of a public class with no members. */
  static byte[] classFile(String className) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (DataOutputStream out = new DataOutputStream(bytes)) {
      out.writeInt(0xcafebabe);
      // The version of Java 8, and four constants: two names, each followed by its class.
      out.writeInt(52);
      out.writeShort(5);
      int constant = 1;
      for (String name : List.of(className.replace('.', '/'), "java/lang/Object")) {
        out.writeByte(1);
        out.writeUTF(name);
        out.writeByte(7);
        out.writeShort(constant);
        constant += 2;
      }
      // Public, its class and superclass, and no interfaces, fields, methods or attributes.
      for (int word : new int[] {0x21, 2, 4, 0, 0, 0, 0}) {
        out.writeShort(word);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }
}
