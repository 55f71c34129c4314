package dev.heddle.integration.scale;

import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.spark.BarrierTaskContext;
import org.apache.spark.SparkFiles;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.Function0;
import org.apache.spark.broadcast.Broadcast;
import scala.Function1;
import scala.collection.Iterator;
import scala.collection.Iterator$;
import scala.reflect.ClassTag$;

/**
 * Gives every executor so many megabytes of noise: as a "broadcast", as a "file", or as a broadcast
 * whose first reader is "frozen" while the second reads it. Executors must have one core.
 */
public final class BroadcastProgram {
  private final JavaSparkContext sc;
  private final byte[] noise;

  private BroadcastProgram(JavaSparkContext sc, int megabytes) {
    this.sc = sc;
    this.noise = new byte[megabytes * 1_000_000];
    new Random(1).nextBytes(noise);
  }

  public static void main(String[] args) throws IOException {
    try (JavaSparkContext sc = new JavaSparkContext()) {
      BroadcastProgram program = new BroadcastProgram(sc, Integer.parseInt(args[0]));
      program.onEachExecutor(() -> 0);
      switch (args[1]) {
        case "broadcast" -> program.broadcast();
        case "file" -> program.addFile();
        default -> program.broadcastPastAFrozenExecutor();
      }
    }
  }

  /** A barrier stage takes all the slots at once. */
  private <T> List<T> onEachExecutor(Function0<T> work) {
    int executors = sc.getConf().getInt("spark.executor.instances", 0);
    return sc.parallelize(Collections.nCopies(executors, 0), executors)
        .rdd()
        .barrier()
        .mapPartitions(new Once<>(work), false, ClassTag$.MODULE$.<T>apply(Object.class))
        .toJavaRDD()
        .collect();
  }

  private record Once<T>(Function0<T> work)
      implements Function1<Iterator<Integer>, Iterator<T>>, Serializable {
    @Override
    public Iterator<T> apply(Iterator<Integer> ignored) {
      try {
        return Iterator$.MODULE$.single(work.call());
      } catch (Exception e) {
        throw new IllegalStateException(e);
      }
    }
  }

  private void measure(long writtenBefore, Function0<byte[]> reader) throws IOException {
    long start = System.nanoTime();
    List<Integer> hashes = onEachExecutor(() -> Arrays.hashCode(reader.call()));
    Figures.print("seconds", (System.nanoTime() - start) / 1e9);
    Figures.print("copies sent", (Figures.bytesWritten() - writtenBefore) / (double) noise.length);
    Figures.print(
        "executors with the right bytes", Collections.frequency(hashes, Arrays.hashCode(noise)));
  }

  private void broadcast() throws IOException {
    Broadcast<byte[]> sent = sc.broadcast(noise);
    measure(Figures.bytesWritten(), sent::value);
    printCopies("copies kept");
    sent.unpersist();
    printCopies("copies kept after unpersist");
    onEachExecutor(() -> sent.value().length);
    sent.destroy();
    printCopies("copies kept after destroy");
  }

  private void printCopies(String name) {
    long bytes = onEachExecutor(BroadcastProgram::bytesOnLocalDisks).stream().reduce(0L, Long::sum);
    Figures.print(name, bytes / (double) noise.length);
  }

  private static long bytesOnLocalDisks() throws IOException {
    long bytes = 0;
    for (String disk : System.getenv("LOCAL_DIRS").split(",", -1)) {
      try (Stream<Path> tree = Files.walk(Path.of(disk, System.getenv("CONTAINER_ID")))) {
        bytes +=
            tree.map(Path::toFile)
                .filter(file -> file.getParentFile().getName().startsWith("heddle-"))
                .mapToLong(File::length)
                .sum();
      }
    }
    return bytes;
  }

  private void addFile() throws IOException {
    Path file = Files.write(Files.createTempFile("noise", ""), noise);
    file.toFile().deleteOnExit();
    String name = file.toFile().getName();
    sc.addFile(file.toString());
    measure(Figures.bytesWritten(), () -> Files.readAllBytes(Path.of(SparkFiles.get(name))));
  }

  private void broadcastPastAFrozenExecutor() throws IOException {
    Broadcast<byte[]> sent = sc.broadcast(noise);
    measure(
        Figures.bytesWritten(),
        () -> {
          BarrierTaskContext task = BarrierTaskContext.get();
          if (task.partitionId() == 0) {
            sent.value();
          }
          String first = task.allGather(Long.toString(ProcessHandle.current().pid()))[0];
          if (task.partitionId() == 1) {
            signal("STOP", first);
            try {
              sent.value();
            } finally {
              signal("CONT", first);
            }
          }
          task.barrier();
          return sent.value();
        });
  }

  private static void signal(String name, String process) throws IOException, InterruptedException {
    new ProcessBuilder("bash", "-c", "kill -" + name + " " + process).start().waitFor();
  }
}
