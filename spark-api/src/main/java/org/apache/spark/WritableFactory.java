package org.apache.spark;

import dev.heddle.types.bridge.ScalaSerializable;
import org.apache.hadoop.io.Writable;
import scala.Function1;
import scala.reflect.ClassTag;

/** How a Scala value becomes a key or a value of a sequence file. */
public class WritableFactory<T> implements ScalaSerializable {
  private static final long serialVersionUID = 1L;

  private final Function1<ClassTag<T>, Class<? extends Writable>> writableClass;
  private final Function1<T, Writable> convert;

  public WritableFactory(
      Function1<ClassTag<T>, Class<? extends Writable>> writableClass,
      Function1<T, Writable> convert) {
    this.writableClass = writableClass;
    this.convert = convert;
  }

  public static WritableFactory<Object> intWritableFactory() {
    return WritableFactory$.MODULE$.intWritableFactory();
  }

  public static WritableFactory<Object> longWritableFactory() {
    return WritableFactory$.MODULE$.longWritableFactory();
  }

  public static WritableFactory<Object> floatWritableFactory() {
    return WritableFactory$.MODULE$.floatWritableFactory();
  }

  public static WritableFactory<Object> doubleWritableFactory() {
    return WritableFactory$.MODULE$.doubleWritableFactory();
  }

  public static WritableFactory<Object> booleanWritableFactory() {
    return WritableFactory$.MODULE$.booleanWritableFactory();
  }

  public static WritableFactory<byte[]> bytesWritableFactory() {
    return WritableFactory$.MODULE$.bytesWritableFactory();
  }

  public static WritableFactory<String> stringWritableFactory() {
    return WritableFactory$.MODULE$.stringWritableFactory();
  }

  public static <T extends Writable> WritableFactory<T> writableWritableFactory(ClassTag<T> tag) {
    return WritableFactory$.MODULE$.writableWritableFactory(tag);
  }

  public Function1<ClassTag<T>, Class<? extends Writable>> writableClass() {
    return writableClass;
  }

  public Function1<T, Writable> convert() {
    return convert;
  }
}
