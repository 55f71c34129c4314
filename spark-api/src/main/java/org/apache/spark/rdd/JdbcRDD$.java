package org.apache.spark.rdd;

import dev.heddle.types.bridge.ScalaSerializable;
import java.sql.ResultSet;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.Function;
import scala.Function1;

/** The static methods of {@link JdbcRDD}, as Scala programs call them. */
public final class JdbcRDD$ implements ScalaSerializable {
  private static final long serialVersionUID = 1L;

  public static final JdbcRDD$ MODULE$ = new JdbcRDD$();

  private JdbcRDD$() {}

  public Function1<ResultSet, Object[]> $lessinit$greater$default$7() {
    return JdbcRDD.$lessinit$greater$default$7();
  }

  public Object[] resultSetToObjectArray(ResultSet row) {
    return JdbcRDD.resultSetToObjectArray(row);
  }

  public JavaRDD<Object[]> create(
      JavaSparkContext context,
      JdbcRDD.ConnectionFactory factory,
      String query,
      long lowest,
      long highest,
      int count) {
    return JdbcRDD.create(context, factory, query, lowest, highest, count);
  }

  public <T> JavaRDD<T> create(
      JavaSparkContext context,
      JdbcRDD.ConnectionFactory factory,
      String query,
      long lowest,
      long highest,
      int count,
      Function<ResultSet, T> mapRow) {
    return JdbcRDD.create(context, factory, query, lowest, highest, count, mapRow);
  }

  private Object readResolve() {
    return MODULE$;
  }
}
