package dev.heddle.dataflow.hadoop;

import dev.heddle.dataflow.aggregate.Group;
import dev.heddle.types.bridge.ScalaCollections;
import dev.heddle.types.bridge.ScalaRelease;
import java.io.Serializable;
import java.lang.reflect.Array;
import java.util.Arrays;
import org.apache.spark.util.collection.CompactBuffer;
import org.jspecify.annotations.Nullable;
import scala.reflect.ClassTag;

/** A {@link CompactBuffer} with the fields of Spark's. Object files hold it under that name. */
@SuppressWarnings({"checkstyle:MemberName", "UnusedVariable"})
final class StoredGroup implements Serializable {
  private static final long serialVersionUID =
      ScalaRelease.IS_2_12 ? -993709967842106874L : -6117133352583817279L;

  private final ClassTag<?> evidence$1 = ScalaCollections.anyTag();
  private final int org$apache$spark$util$collection$CompactBuffer$$curSize;
  private final @Nullable Object element0;
  private final @Nullable Object element1;

  /** An array, perhaps of primitives, which may have room to spare. */
  private final @Nullable Object otherElements;

  StoredGroup(Object[] values) {
    org$apache$spark$util$collection$CompactBuffer$$curSize = values.length;
    element0 = values.length > 0 ? values[0] : null;
    element1 = values.length > 1 ? values[1] : null;
    otherElements = values.length > 2 ? Arrays.copyOfRange(values, 2, values.length) : null;
  }

  private Object readResolve() {
    Group<Object> values = new Group<>();
    for (int at = 0; at < org$apache$spark$util$collection$CompactBuffer$$curSize; at++) {
      values.append(at == 0 ? element0 : at == 1 ? element1 : Array.get(otherElements, at - 2));
    }
    return new CompactBuffer<>(values);
  }
}
