package dev.heddle.programs.pipelines;

import java.util.List;
import org.apache.spark.api.java.JavaRDDLike;
import org.apache.spark.api.java.Optional;
import scala.Product;

/** Sums up all that a program can see of a value: its classes, its text and its order. */
enum Digest {
  /** The order of a group's values counts. */
  ORDERED,
  UNORDERED;

  long of(Object value) {
    if (value == null) {
      return 0;
    }
    if (value instanceof Optional<?> optional) {
      return optional.isPresent() ? mix(1, of(optional.get())) : 2;
    }
    if (value instanceof Product tuple) {
      long digest = tuple.productPrefix().hashCode();
      for (int index = 0; index < tuple.productArity(); index++) {
        digest = mix(digest, of(tuple.productElement(index)));
      }
      return digest;
    }
    if (value instanceof Iterable<?> group && !(value instanceof List)) {
      return ofAll(group);
    }
    return mix(value.getClass().getName().hashCode(), value.toString().hashCode());
  }

  long ofAll(Iterable<?> values) {
    long digest = 4;
    for (Object value : values) {
      digest = this == ORDERED ? mix(digest, of(value)) : digest + mix(5, of(value));
    }
    return digest;
  }

  /** Gives each partition's size and the digest of its rows, in order. */
  static String ofPartitions(JavaRDDLike<?, ?> dataset) {
    return dataset.glom().map(Digest::ofRows).collect().toString();
  }

  static String ofRows(List<?> rows) {
    return rows.size() + ":" + Integer.toHexString((int) ORDERED.ofAll(rows));
  }

  static long mix(long first, long second) {
    long mixed = (first * 1_000_003 + second) * 0x9E3779B97F4A7C15L;
    return mixed ^ mixed >>> 29;
  }
}
