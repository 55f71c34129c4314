package org.apache.spark;

import dev.heddle.types.bridge.ScalaSerializable;
import org.apache.hadoop.io.Writable;
import scala.Function0;
import scala.Function1;
import scala.reflect.ClassTag;

/** How a key or a value of a sequence file becomes a Scala value. */
public class WritableConverter<T> implements ScalaSerializable {
  private static final long serialVersionUID = 1L;

  private final Function1<ClassTag<T>, Class<? extends Writable>> writableClass;
  private final Function1<Writable, T> convert;

  public WritableConverter(
      Function1<ClassTag<T>, Class<? extends Writable>> writableClass,
      Function1<Writable, T> convert) {
    this.writableClass = writableClass;
    this.convert = convert;
  }

  public static WritableConverter<Object> intWritableConverter() {
    return WritableConverter$.MODULE$.intWritableConverter();
  }

  public static WritableConverter<Object> longWritableConverter() {
    return WritableConverter$.MODULE$.longWritableConverter();
  }

  public static WritableConverter<Object> floatWritableConverter() {
    return WritableConverter$.MODULE$.floatWritableConverter();
  }

  public static WritableConverter<Object> doubleWritableConverter() {
    return WritableConverter$.MODULE$.doubleWritableConverter();
  }

  public static WritableConverter<Object> booleanWritableConverter() {
    return WritableConverter$.MODULE$.booleanWritableConverter();
  }

  public static WritableConverter<byte[]> bytesWritableConverter() {
    return WritableConverter$.MODULE$.bytesWritableConverter();
  }

  public static WritableConverter<String> stringWritableConverter() {
    return WritableConverter$.MODULE$.stringWritableConverter();
  }

  public static <T extends Writable> WritableConverter<T> writableWritableConverter() {
    return WritableConverter$.MODULE$.writableWritableConverter();
  }

  public static Function0<WritableConverter<Object>> intWritableConverterFn() {
    return WritableConverter$.MODULE$.intWritableConverterFn();
  }

  public static Function0<WritableConverter<Object>> longWritableConverterFn() {
    return WritableConverter$.MODULE$.longWritableConverterFn();
  }

  public static Function0<WritableConverter<Object>> floatWritableConverterFn() {
    return WritableConverter$.MODULE$.floatWritableConverterFn();
  }

  public static Function0<WritableConverter<Object>> doubleWritableConverterFn() {
    return WritableConverter$.MODULE$.doubleWritableConverterFn();
  }

  public static Function0<WritableConverter<Object>> booleanWritableConverterFn() {
    return WritableConverter$.MODULE$.booleanWritableConverterFn();
  }

  public static Function0<WritableConverter<byte[]>> bytesWritableConverterFn() {
    return WritableConverter$.MODULE$.bytesWritableConverterFn();
  }

  public static Function0<WritableConverter<String>> stringWritableConverterFn() {
    return WritableConverter$.MODULE$.stringWritableConverterFn();
  }

  public static <T extends Writable> Function0<WritableConverter<T>> writableWritableConverterFn(
      ClassTag<T> tag) {
    return WritableConverter$.MODULE$.writableWritableConverterFn(tag);
  }

  public Function1<ClassTag<T>, Class<? extends Writable>> writableClass() {
    return writableClass;
  }

  public Function1<Writable, T> convert() {
    return convert;
  }
}
