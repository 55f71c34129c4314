package org.apache.spark.api.java;

import dev.heddle.api.file.SplitFunction;
import dev.heddle.types.bridge.ScalaCollections;
import java.util.Iterator;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.rdd.HadoopRDD;
import scala.Tuple2;
import scala.reflect.ClassTag;

/** The pairs of a {@code mapred} input format. */
public class JavaHadoopRDD<K, V> extends JavaPairRDD<K, V> {
  private static final long serialVersionUID = 1L;

  private final HadoopRDD<K, V> input;

  public JavaHadoopRDD(HadoopRDD<K, V> input, ClassTag<K> keyTag, ClassTag<V> valueTag) {
    super(input, keyTag, valueTag);
    this.input = input;
  }

  public <R> JavaRDD<R> mapPartitionsWithInputSplit(
      Function2<InputSplit, Iterator<Tuple2<K, V>>, Iterator<R>> f, boolean keepsPartitioner) {
    return JavaRDD.of(
        input.mapPartitionsWithInputSplit(
            new SplitFunction<>(f), keepsPartitioner, ScalaCollections.anyTag()));
  }

  public boolean mapPartitionsWithInputSplit$default$2() {
    return false;
  }
}
