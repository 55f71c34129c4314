package dev.heddle.integration.submit;

import dev.heddle.integration.api.Release;
import dev.heddle.integration.harness.Jars;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.objectweb.asm.Attribute;
import org.objectweb.asm.ByteVector;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;

/** Makes jars that show one Scala version or another. */
record ScalaJars(Path directory) {
  static Path ofSpark(Release release, String artifact) throws IOException {
    return Stream.of(release.classPath().split(File.pathSeparator))
        .map(Path::of)
        .filter(jar -> jar.getFileName().toString().startsWith(artifact))
        .findFirst()
        .orElseThrow();
  }

  static Path scala212Library() throws IOException {
    return ofSpark(Release.SPARK_3, "scala-library");
  }

  /** A class {@code Job} whose main has this body, compiled against Spark. */
  Path java(Release release, String body) throws IOException {
    Path work = Files.createTempDirectory(directory, "java");
    String code = "public class Job { public static void main(String[] arguments) { %s } }";
    Path source = Files.writeString(work.resolve("Job.java"), code.formatted(body));
    Jars.tool("javac", "-proc:none", "-cp", release.classPath(), source.toString());
    return write(Map.of("Job.class", Files.readAllBytes(work.resolve("Job.class"))));
  }

  /** An empty class {@code Job} with the mark and the format that another compiler gives it. */
  Path marked(String mark, int format) throws IOException {
    ClassWriter type = new ClassWriter(0);
    type.visit(format, Opcodes.ACC_PUBLIC, "Job", null, "java/lang/Object", null);
    type.visitAttribute(
        new Attribute(mark) {
          @Override
          protected ByteVector write(ClassWriter to, byte[] code, int size, int stack, int locals) {
            return new ByteVector().putByte(5).putShort(0);
          }
        });
    return write(Map.of("Job.class", type.toByteArray()));
  }

  /** A program without its {@link #library}. */
  Path program(Release release) throws IOException {
    return copy(release, "choice/ShowVersions");
  }

  Path library(Release release) throws IOException {
    return copy(release, "choice/Versions");
  }

  /** The classes of the Scala programs whose paths hold one of these. */
  Path copy(Release release, String... parts) throws IOException {
    return write(read(release.scalaPrograms(), name -> Stream.of(parts).anyMatch(name::contains)));
  }

  Path merge(Path first, Path second) throws IOException {
    Map<String, byte[]> files = read(first, name -> !name.startsWith("META-INF/"));
    files.putAll(read(second, name -> !name.startsWith("META-INF/")));
    return write(files);
  }

  private static Map<String, byte[]> read(Path jar, Predicate<String> wanted) throws IOException {
    Map<String, byte[]> files = new LinkedHashMap<>();
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        if (wanted.test(entry.getName())) {
          files.put(entry.getName(), zip.getInputStream(entry).readAllBytes());
        }
      }
    }
    return files;
  }

  private Path write(Map<String, byte[]> files) throws IOException {
    Path jar = Files.createTempFile(directory, "made", ".jar");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
      for (Map.Entry<String, byte[]> file : files.entrySet()) {
        zip.putNextEntry(new ZipEntry(file.getKey()));
        zip.write(file.getValue());
      }
    }
    return jar;
  }
}
