package dev.heddle.programs;

import java.io.Serializable;
import java.util.Set;
import org.apache.spark.api.java.JavaRDD;
import scala.Function1;
import scala.collection.Iterator;

/** Makes sure that partitions are computed in different JVMs, on executors of one core. */
final class Spread {
  private Spread() {}

  /** A barrier stage needs a slot for each partition at once. */
  static <T> JavaRDD<T> allAtOnce(JavaRDD<T> rows) {
    return rows.rdd()
        .barrier()
        .<T>mapPartitions(
            (Function1<Iterator<T>, Iterator<T>> & Serializable) partition -> partition,
            false,
            rows.classTag())
        .toJavaRDD();
  }

  static int jvms(JavaRDD<?> rows) {
    return Set.copyOf(rows.map(row -> ProcessHandle.current().pid()).collect()).size();
  }
}
