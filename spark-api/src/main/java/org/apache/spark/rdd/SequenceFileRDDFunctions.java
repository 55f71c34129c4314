package org.apache.spark.rdd;

import dev.heddle.api.file.Conversion;
import dev.heddle.api.file.Outputs;
import dev.heddle.api.lineage.Recipe;
import dev.heddle.api.logging.Logged;
import dev.heddle.api.transform.Records;
import dev.heddle.dataflow.hadoop.OutputApi;
import dev.heddle.types.bridge.ScalaSerializable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.SequenceFileOutputFormat;
import scala.Function1;
import scala.Option;
import scala.Tuple2;
import scala.reflect.ClassTag;

/** Saves pairs whose keys and values can be converted to {@code Writable}s. */
public class SequenceFileRDDFunctions<K, V> implements Logged, ScalaSerializable {
  private static final long serialVersionUID = 1L;

  private final RDD<Tuple2<K, V>> pairs;
  private final Class<? extends Writable> keyClass;
  private final Class<? extends Writable> valueClass;
  private final Conversion.OfPairs<K, V, Writable, Writable> conversion;
  private final boolean converts;

  public SequenceFileRDDFunctions(
      RDD<Tuple2<K, V>> pairs,
      Class<? extends Writable> keyClass,
      Class<? extends Writable> valueClass,
      Function1<K, Writable> keys,
      ClassTag<K> keyTag,
      Function1<V, Writable> values,
      ClassTag<V> valueTag) {
    this.pairs = pairs;
    this.keyClass = keyClass;
    this.valueClass = valueClass;
    boolean keepsKeys = keyTag.runtimeClass() == keyClass;
    boolean keepsValues = valueTag.runtimeClass() == valueClass;
    this.conversion =
        new Conversion.OfPairs<>(
            keepsKeys ? Conversion.none() : keys, keepsValues ? Conversion.none() : values);
    this.converts = !keepsKeys || !keepsValues;
  }

  public void saveAsSequenceFile(String path, Option<Class<? extends CompressionCodec>> codec) {
    Outputs.Types types = new Outputs.Types(keyClass, valueClass, SequenceFileOutputFormat.class);
    JobConf job = Outputs.newJob(pairs, codec.isEmpty() ? null : codec.get());
    if (converts) {
      Outputs.file(
          Records.map(pairs, conversion, Recipe.pairTag()), OutputApi.OLD, path, types, job);
    } else {
      Outputs.file(pairs, OutputApi.OLD, path, types, job);
    }
  }

  public Option<Class<? extends CompressionCodec>> saveAsSequenceFile$default$2() {
    return Option.empty();
  }
}
