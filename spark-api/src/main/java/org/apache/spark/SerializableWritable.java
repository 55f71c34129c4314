package org.apache.spark;

import dev.heddle.types.language.Unchecked;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.ObjectWritable;
import org.apache.hadoop.io.Writable;

/** Lets a closure or a record hold one of Hadoop's values. */
public class SerializableWritable<T extends Writable> implements Serializable {
  private static final long serialVersionUID = 1L;

  private transient T value;

  public SerializableWritable(T value) {
    this.value = value;
  }

  public T value() {
    return value;
  }

  public T t() {
    return value;
  }

  public void t_$eq(T replacement) {
    value = replacement;
  }

  @Override
  public String toString() {
    return value.toString();
  }

  private void writeObject(ObjectOutputStream out) throws IOException {
    out.defaultWriteObject();
    new ObjectWritable(value).write(out);
  }

  private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
    in.defaultReadObject();
    value = Unchecked.cast(ObjectWritable.readObject(in, new Configuration(false)));
  }
}
