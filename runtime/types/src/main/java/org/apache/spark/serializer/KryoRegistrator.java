package org.apache.spark.serializer;

import com.esotericsoftware.kryo.Kryo;

/** Named by {@code spark.kryo.registrator} to set up each Kryo instance. */
public interface KryoRegistrator {
  void registerClasses(Kryo kryo);
}
