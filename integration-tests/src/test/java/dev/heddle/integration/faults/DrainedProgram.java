package dev.heddle.integration.faults;

import java.util.Collections;
import java.util.List;
import org.apache.spark.HashPartitioner;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/**
 * Writes a shuffle on two executors, has the node of one drained, and reads the shuffle both before
 * and after that executor has gone. Its argument is a scratch directory.
 */
public final class DrainedProgram {
  private DrainedProgram() {}

  public static void main(String[] args) throws Exception {
    Rendezvous place = new Rendezvous(args[0]);
    try (JavaSparkContext sc = new JavaSparkContext()) {
      ExecutorWatch executors = ExecutorWatch.on(sc);
      useShuffle(sc, place, executors);
      // Were the application to end now, YARN would shut the node down.
      place.gather("end", 0, 2);
    }
  }

  private static void useShuffle(JavaSparkContext sc, Rendezvous place, ExecutorWatch executors)
      throws InterruptedException {
    JavaPairRDD<Integer, String> nodes =
        sc.parallelize(List.of(0, 1), 2)
            .mapToPair(
                partition -> {
                  place.claim("computed" + TaskContext.get().taskAttemptId());
                  place.gather("map", partition, 2);
                  if (partition == 0) {
                    place.claim("drain@" + System.getenv("CONTAINER_ID"));
                  }
                  return new Tuple2<>(partition, node());
                })
            .partitionBy(new HashPartitioner(20));
    String draining = nodes.lookup(0).get(0);
    // The third is a replacement, so the driver has heard.
    executors.arrivals.acquire(3);
    List<String> readers = nodes.glom().map(rows -> node()).collect();
    System.out.println(Collections.frequency(readers, draining) + " tasks on the draining node");
    String reason = executors.reasonsForLeaving.take();
    System.out.println(nodes.count() + " rows, from " + place.count("computed") + " map tasks");
    System.out.println("Released: " + reason);
  }

  private static String node() {
    return System.getenv("NM_PORT");
  }
}
