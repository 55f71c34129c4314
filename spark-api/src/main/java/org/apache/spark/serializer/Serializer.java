package org.apache.spark.serializer;

/** A way to serialize records. Only {@code spark.serializer} chooses one, by its class's name. */
public abstract class Serializer {}
