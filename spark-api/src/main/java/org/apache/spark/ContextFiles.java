package org.apache.spark;

import dev.heddle.api.file.Inputs;
import org.apache.spark.input.PortableDataStream;
import org.apache.spark.rdd.RDD;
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
