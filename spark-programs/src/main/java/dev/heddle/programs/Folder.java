package dev.heddle.programs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.GzipCodec;
import org.apache.hadoop.util.ReflectionUtils;
import org.apache.spark.api.java.JavaRDD;

/** A directory of input files, and ways to show what was read from them. */
record Folder(Path root) {
  String at(String name) {
    return root + "/" + name;
  }

  void write(String name, byte[] bytes) throws IOException {
    Files.createDirectories(root.resolve(name).getParent());
    Files.write(root.resolve(name), bytes);
  }

  /** Each file holds its own name. */
  void fill(String... names) throws IOException {
    for (String name : names) {
      write(name, (name + "\n").getBytes(UTF_8));
    }
  }

  void delete(String name) throws IOException {
    Files.delete(root.resolve(name));
  }

  static byte[] lines(int count) {
    return new Random(count)
        .longs(count)
        .mapToObj(number -> number + "\n")
        .collect(Collectors.joining())
        .getBytes(UTF_8);
  }

  static byte[] compressed(Class<? extends CompressionCodec> codec, byte[] plain)
      throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out =
        ReflectionUtils.newInstance(codec, new Configuration(false)).createOutputStream(bytes)) {
      out.write(plain);
    }
    return bytes.toByteArray();
  }

  static byte[] cutGzip() throws IOException {
    return Arrays.copyOf(compressed(GzipCodec.class, lines(20_000)), 120_000);
  }

  /** Each partition's rows in order, or their number and hash if they are long or not ASCII. */
  static List<String> partitions(JavaRDD<String> rows) {
    return rows.glom().collect().stream()
        .map(
            part ->
                part.toString().matches("[ -~]{0,200}")
                    ? part.toString()
                    : part.size() + "#" + part.hashCode())
        .toList();
  }

  /** The engines word their failures differently. */
  static Object orFailure(Callable<?> call) {
    try {
      return call.call();
    } catch (Exception | AssertionError thrown) {
      System.err.println("Failed: " + thrown.toString().lines().findFirst().orElse(""));
      return "fails";
    }
  }
}
