package org.apache.spark.api.java;

import dev.heddle.api.file.SplitFunction;
import dev.heddle.types.bridge.ScalaCollections;
import java.util.Iterator;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.rdd.NewHadoopRDD;
import scala.Tuple2;
import scala.reflect.ClassTag;

/** The pairs of a {@code mapreduce} input format. */
public class JavaNewHadoopRDD<K, V> extends JavaPairRDD<K, V> {
  private static final long serialVersionUID = 1L;

  private final NewHadoopRDD<K, V> input;

  public JavaNewHadoopRDD(NewHadoopRDD<K, V> input, ClassTag<K> keyTag, ClassTag<V> valueTag) {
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
