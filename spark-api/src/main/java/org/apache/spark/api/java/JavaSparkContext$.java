package org.apache.spark.api.java;

import dev.heddle.types.bridge.ScalaCollections;
import org.apache.spark.SparkContext;
import scala.reflect.ClassTag;

/** The static methods of {@link JavaSparkContext}, as Scala calls them. */
public final class JavaSparkContext$ {

  public static final JavaSparkContext$ MODULE$ = new JavaSparkContext$();

  private JavaSparkContext$() {}

  public JavaSparkContext fromSparkContext(SparkContext context) {
    return JavaSparkContext.fromSparkContext(context);
  }

  public SparkContext toSparkContext(JavaSparkContext wrapper) {
    return JavaSparkContext.toSparkContext(wrapper);
  }

  public String[] jarOfClass(Class<?> type) {
    return JavaSparkContext.jarOfClass(type);
  }

  public String[] jarOfObject(Object object) {
    return JavaSparkContext.jarOfObject(object);
  }

  public <T> ClassTag<T> fakeClassTag() {
    return ScalaCollections.anyTag();
  }
}
