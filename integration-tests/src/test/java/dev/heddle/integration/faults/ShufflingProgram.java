package dev.heddle.integration.faults;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.spark.HashPartitioner;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/**
 * Writes a shuffle that cannot be compressed, prints "Mapped", and reads it once the test has
 * claimed "go1". Each map task that runs leaves a file "map". Arguments: a scratch directory, and
 * whether a task is to fill a disk halfway through the writing.
 */
public final class ShufflingProgram {
  static final int MAPS = 16;
  static final int ROWS = 160_000;
  static final int ROW_BYTES = 400;
  static final int DISK_MEBIBYTES = 256;
  static final String RIGHT_ANSWER = "160000 rows, 160000 distinct and intact";

  private static final int REDUCERS = 32;

  private ShufflingProgram() {}

  public static void main(String[] args) throws Exception {
    Rendezvous place = new Rendezvous(args[0]);
    boolean fill = Boolean.parseBoolean(args[1]);
    ExecutorWatch watch;
    try (JavaSparkContext sc = new JavaSparkContext()) {
      watch = ExecutorWatch.on(sc);
      int executors = sc.getConf().getInt("spark.executor.instances", 0);
      JavaPairRDD<Integer, byte[]> shuffled =
          sc.parallelize(IntStream.range(0, MAPS).boxed().toList(), MAPS)
              .flatMap(
                  map -> {
                    place.claim("map" + TaskContext.get().taskAttemptId());
                    // Every executor must hold map output.
                    place.gather("started", map, executors);
                    if (fill && map == MAPS / 2) {
                      fillADiskInUse(place);
                    }
                    return IntStream.range(0, ROWS / MAPS)
                        .map(row -> row + map * (ROWS / MAPS))
                        .iterator();
                  })
              .mapToPair(row -> new Tuple2<>(row, content(row)))
              .partitionBy(new HashPartitioner(REDUCERS));
      shuffled
          .mapPartitions(unread -> Collections.emptyIterator())
          .collectPartitions(new int[] {0});
      System.out.println("Mapped");
      place.gather("go", 0, 2);

      List<Integer> rows =
          shuffled.map(row -> Arrays.equals(row._2(), content(row._1())) ? row._1() : -1).collect();
      long intact = rows.stream().filter(row -> row >= 0).distinct().count();
      System.out.println(rows.size() + " rows, " + intact + " distinct and intact");
    }
    System.out.println("Lost executors: " + watch.reasonsForLeaving);
  }

  private static byte[] content(int row) {
    byte[] content = new byte[ROW_BYTES];
    new SplittableRandom(row).nextBytes(content);
    return content;
  }

  /** Takes all the room beside one of this node's spill files, and leaves a file "filled". */
  private static void fillADiskInUse(Rendezvous place) throws IOException, InterruptedException {
    for (String directory : System.getenv("LOCAL_DIRS").split(",", -1)) {
      Path disk = Path.of(directory);
      try (var spills =
          Files.find(
              disk, 3, (path, attributes) -> path.getFileName().toString().startsWith("spill-"))) {
        if (spills.findAny().isEmpty()) {
          continue;
        }
      }
      new ProcessBuilder(
              "dd",
              "if=/dev/zero",
              "of=" + disk.resolve("filler"),
              "bs=1M",
              "count=" + DISK_MEBIBYTES)
          .start()
          .waitFor();
      if (Files.getFileStore(disk).getUsableSpace() == 0) {
        place.claim("filled");
      }
      return;
    }
  }
}
