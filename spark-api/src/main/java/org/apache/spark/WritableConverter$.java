package org.apache.spark;

import dev.heddle.api.file.Conversion;
import dev.heddle.types.bridge.ScalaSerializable;
import java.io.Serializable;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import scala.Function0;
import scala.reflect.ClassTag;

/** The converters that {@code sequenceFile} finds implicitly. */
public final class WritableConverter$ implements ScalaSerializable {
  private static final long serialVersionUID = 1L;

  public static final WritableConverter$ MODULE$ = new WritableConverter$();

  private WritableConverter$() {}

  public WritableConverter<Object> intWritableConverter() {
    return from(IntWritable.class, stored -> ((IntWritable) stored).get());
  }

  public WritableConverter<Object> longWritableConverter() {
    return from(LongWritable.class, stored -> ((LongWritable) stored).get());
  }

  public WritableConverter<Object> floatWritableConverter() {
    return from(FloatWritable.class, stored -> ((FloatWritable) stored).get());
  }

  public WritableConverter<Object> doubleWritableConverter() {
    return from(DoubleWritable.class, stored -> ((DoubleWritable) stored).get());
  }

  public WritableConverter<Object> booleanWritableConverter() {
    return from(BooleanWritable.class, stored -> ((BooleanWritable) stored).get());
  }

  public WritableConverter<byte[]> bytesWritableConverter() {
    return from(BytesWritable.class, stored -> ((BytesWritable) stored).copyBytes());
  }

  public WritableConverter<String> stringWritableConverter() {
    return from(Text.class, stored -> ((Text) stored).toString());
  }

  public <T extends Writable> WritableConverter<T> writableWritableConverter() {
    Conversion<ClassTag<T>, Class<? extends Writable>> ownClass =
        tag -> tag.runtimeClass().asSubclass(Writable.class);
    return new WritableConverter<>(ownClass, Conversion.none());
  }

  public Function0<WritableConverter<Object>> intWritableConverterFn() {
    return sendable(intWritableConverter());
  }

  public Function0<WritableConverter<Object>> longWritableConverterFn() {
    return sendable(longWritableConverter());
  }

  public Function0<WritableConverter<Object>> floatWritableConverterFn() {
    return sendable(floatWritableConverter());
  }

  public Function0<WritableConverter<Object>> doubleWritableConverterFn() {
    return sendable(doubleWritableConverter());
  }

  public Function0<WritableConverter<Object>> booleanWritableConverterFn() {
    return sendable(booleanWritableConverter());
  }

  public Function0<WritableConverter<byte[]>> bytesWritableConverterFn() {
    return sendable(bytesWritableConverter());
  }

  public Function0<WritableConverter<String>> stringWritableConverterFn() {
    return sendable(stringWritableConverter());
  }

  public <T extends Writable> Function0<WritableConverter<T>> writableWritableConverterFn(
      ClassTag<T> tag) {
    return sendable(writableWritableConverter());
  }

  private static <T> WritableConverter<T> from(
      Class<? extends Writable> type, Conversion<Writable, T> convert) {
    return new WritableConverter<>(Conversion.always(type), convert);
  }

  private static <T> Function0<T> sendable(T converter) {
    return (Function0<T> & Serializable) () -> converter;
  }

  private Object readResolve() {
    return MODULE$;
  }
}
