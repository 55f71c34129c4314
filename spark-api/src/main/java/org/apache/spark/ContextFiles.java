package org.apache.spark;

import dev.heddle.api.file.Conversion;
import dev.heddle.api.file.Inputs;
import dev.heddle.api.lineage.Recipe;
import dev.heddle.api.transform.Records;
import dev.heddle.types.language.Unchecked;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.spark.input.PortableDataStream;
import org.apache.spark.rdd.HadoopRDD;
import org.apache.spark.rdd.NewHadoopRDD;
import org.apache.spark.rdd.RDD;
import scala.Function0;
import scala.Tuple2;
import scala.reflect.ClassTag;

/** The methods of a {@link SparkContext} that make RDDs from files. */
abstract class ContextFiles extends ContextSources {
  public RDD<String> textFile(String paths, int minPartitions) {
    return Inputs.text(self(), paths, minPartitions);
  }

  public int textFile$default$2() {
    return self().defaultMinPartitions();
  }

  public RDD<Tuple2<String, String>> wholeTextFiles(String paths, int minPartitions) {
    return Inputs.wholeText(self(), paths, minPartitions);
  }

  public int wholeTextFiles$default$2() {
    return self().defaultMinPartitions();
  }

  public RDD<Tuple2<String, PortableDataStream>> binaryFiles(String paths, int minPartitions) {
    return Inputs.binary(self(), paths, minPartitions);
  }

  public int binaryFiles$default$2() {
    return self().defaultMinPartitions();
  }

  public RDD<byte[]> binaryRecords(String paths, int length, Configuration configuration) {
    return Inputs.binaryRecords(self(), paths, length, configuration);
  }

  public Configuration binaryRecords$default$3() {
    return self().hadoopConfiguration();
  }

  public <K, V> RDD<Tuple2<K, V>> hadoopRDD(
      JobConf job,
      Class<? extends InputFormat<K, V>> format,
      Class<K> key,
      Class<V> value,
      int minPartitions) {
    return new HadoopRDD<>(self(), job, format, key, value, minPartitions);
  }

  public int hadoopRDD$default$5() {
    return self().defaultMinPartitions();
  }

  public <K, V> RDD<Tuple2<K, V>> hadoopFile(
      String paths,
      Class<? extends InputFormat<K, V>> format,
      Class<K> key,
      Class<V> value,
      int minPartitions) {
    return Inputs.oldApiFile(self(), paths, format, minPartitions);
  }

  public int hadoopFile$default$5() {
    return self().defaultMinPartitions();
  }

  public <K, V, F extends InputFormat<K, V>> RDD<Tuple2<K, V>> hadoopFile(
      String paths, int minPartitions, ClassTag<K> key, ClassTag<V> value, ClassTag<F> format) {
    return hadoopFile(paths, type(format), type(key), type(value), minPartitions);
  }

  public <K, V, F extends InputFormat<K, V>> RDD<Tuple2<K, V>> hadoopFile(
      String paths, ClassTag<K> key, ClassTag<V> value, ClassTag<F> format) {
    return hadoopFile(paths, self().defaultMinPartitions(), key, value, format);
  }

  /** Unlike the old API's inputs, the new API's never see a later change of the configuration. */
  public <K, V, F extends org.apache.hadoop.mapreduce.InputFormat<K, V>>
      RDD<Tuple2<K, V>> newAPIHadoopRDD(
          Configuration configuration, Class<F> format, Class<K> key, Class<V> value) {
    return new NewHadoopRDD<>(self(), format, key, value, new JobConf(configuration));
  }

  public Configuration newAPIHadoopRDD$default$1() {
    return self().hadoopConfiguration();
  }

  public <K, V, F extends org.apache.hadoop.mapreduce.InputFormat<K, V>>
      RDD<Tuple2<K, V>> newAPIHadoopFile(
          String paths,
          Class<F> format,
          Class<K> key,
          Class<V> value,
          Configuration configuration) {
    JobConf job = Inputs.reading(new JobConf(configuration), paths);
    return new NewHadoopRDD<>(self(), format, key, value, job).setName(paths);
  }

  public Configuration newAPIHadoopFile$default$5() {
    return self().hadoopConfiguration();
  }

  public <K, V, F extends org.apache.hadoop.mapreduce.InputFormat<K, V>>
      RDD<Tuple2<K, V>> newAPIHadoopFile(
          String paths, ClassTag<K> key, ClassTag<V> value, ClassTag<F> format) {
    return newAPIHadoopFile(
        paths, type(format), type(key), type(value), self().running().hadoop().newJob());
  }

  private static <T> Class<T> type(ClassTag<T> tag) {
    return Unchecked.cast(tag.runtimeClass());
  }

  /** The key and value classes are ignored, since the file names its own. */
  public <K, V> RDD<Tuple2<K, V>> sequenceFile(
      String paths, Class<K> key, Class<V> value, int minPartitions) {
    return Inputs.sequence(self(), paths, minPartitions);
  }

  public <K, V> RDD<Tuple2<K, V>> sequenceFile(String paths, Class<K> key, Class<V> value) {
    return sequenceFile(paths, key, value, self().defaultMinPartitions());
  }

  public <K, V> RDD<Tuple2<K, V>> sequenceFile(
      String paths,
      int minPartitions,
      ClassTag<K> keyTag,
      ClassTag<V> valueTag,
      Function0<WritableConverter<K>> keys,
      Function0<WritableConverter<V>> values) {
    return Records.map(
        Inputs.<Writable, Writable>sequence(self(), paths, minPartitions),
        new Conversion.OfPairs<>(keys.apply().convert(), values.apply().convert()),
        Recipe.pairTag());
  }

  public int sequenceFile$default$2() {
    return self().defaultMinPartitions();
  }

  public <T> RDD<T> objectFile(String paths, int minPartitions, ClassTag<T> tag) {
    return Inputs.objects(self(), paths, minPartitions, tag);
  }

  public int objectFile$default$2() {
    return self().defaultMinPartitions();
  }

  public <T> RDD<T> checkpointFile(String directory, ClassTag<T> tag) {
    return Inputs.checkpoint(self(), directory, tag);
  }
}
