package org.apache.spark.rdd;

import dev.heddle.api.context.Arguments;
import org.apache.spark.HashPartitioner;
import org.apache.spark.Partitioner;
import scala.reflect.ClassTag;

/** Refuses arrays as keys where Spark does, which is where a {@code ClassTag} shows them. */
final class ArrayKeys {
  private ArrayKeys() {}

  static void refuse(ClassTag<?> key, String message) {
    if (key.runtimeClass().isArray()) {
      throw Arguments.failure(message);
    }
  }

  static void refuseCombining(ClassTag<?> key) {
    refuse(key, "Cannot use map-side combining with array keys.");
  }

  static void refuseHashing(ClassTag<?> key, Partitioner partitioner) {
    if (partitioner instanceof HashPartitioner) {
      refuse(key, "HashPartitioner cannot partition array keys.");
    }
  }
}
