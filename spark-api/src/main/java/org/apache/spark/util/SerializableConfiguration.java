package org.apache.spark.util;

import dev.heddle.types.bridge.ScalaSerializable;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkContext;
import org.apache.spark.broadcast.Broadcast;

/** Lets a closure or a broadcast hold a Hadoop configuration. */
public class SerializableConfiguration implements ScalaSerializable {
  private static final long serialVersionUID = 1L;

  private transient Configuration value;

  public SerializableConfiguration(Configuration value) {
    this.value = value;
  }

  public static Broadcast<SerializableConfiguration> broadcast(SparkContext context) {
    return broadcast(context, context.hadoopConfiguration());
  }

  public static Broadcast<SerializableConfiguration> broadcast(
      SparkContext context, Configuration value) {
    return context.broadcast(new SerializableConfiguration(value), null);
  }

  public Configuration value() {
    return value;
  }

  public void value_$eq(Configuration replacement) {
    value = replacement;
  }

  private void writeObject(ObjectOutputStream out) throws IOException {
    out.defaultWriteObject();
    value.write(out);
  }

  private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
    in.defaultReadObject();
    value = new Configuration(false);
    value.readFields(in);
  }
}
