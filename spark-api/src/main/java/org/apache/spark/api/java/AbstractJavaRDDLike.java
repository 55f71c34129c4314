package org.apache.spark.api.java;

/** Compiled programs name the methods of {@link JavaRDDLike} through this class too. */
public abstract class AbstractJavaRDDLike<T, This extends JavaRDDLike<T, This>>
    implements JavaRDDLike<T, This> {
  private static final long serialVersionUID = 1L;
}
