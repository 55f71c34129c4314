package org.apache.spark;

import dev.heddle.api.file.Conversion;
import dev.heddle.types.bridge.ScalaSerializable;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import scala.reflect.ClassTag;

/** The factories that {@code saveAsSequenceFile} finds implicitly. */
public final class WritableFactory$ implements ScalaSerializable {
  private static final long serialVersionUID = 1L;

  public static final WritableFactory$ MODULE$ = new WritableFactory$();

  private WritableFactory$() {}

  public WritableFactory<Object> intWritableFactory() {
    return to(IntWritable.class, value -> new IntWritable((Integer) value));
  }

  public WritableFactory<Object> longWritableFactory() {
    return to(LongWritable.class, value -> new LongWritable((Long) value));
  }

  public WritableFactory<Object> floatWritableFactory() {
    return to(FloatWritable.class, value -> new FloatWritable((Float) value));
  }

  public WritableFactory<Object> doubleWritableFactory() {
    return to(DoubleWritable.class, value -> new DoubleWritable((Double) value));
  }

  public WritableFactory<Object> booleanWritableFactory() {
    return to(BooleanWritable.class, value -> new BooleanWritable((Boolean) value));
  }

  public WritableFactory<byte[]> bytesWritableFactory() {
    return to(BytesWritable.class, value -> new BytesWritable(value));
  }

  public WritableFactory<String> stringWritableFactory() {
    return to(Text.class, value -> new Text(value));
  }

  public <T extends Writable> WritableFactory<T> writableWritableFactory(ClassTag<T> tag) {
    return to(tag.runtimeClass().asSubclass(Writable.class), Conversion.none());
  }

  private static <T> WritableFactory<T> to(
      Class<? extends Writable> type, Conversion<T, Writable> convert) {
    return new WritableFactory<>(Conversion.always(type), convert);
  }

  private Object readResolve() {
    return MODULE$;
  }
}
