package org.apache.spark.rdd;

import dev.heddle.api.file.Conversion;
import dev.heddle.api.file.QueryRows;
import dev.heddle.types.bridge.ScalaCollections;
import dev.heddle.types.bridge.ScalaSerializable;
import dev.heddle.types.language.Unchecked;
import java.io.Serializable;
import java.math.BigInteger;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.Partition;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.Function;
import scala.Function0;
import scala.Function1;
import scala.reflect.ClassTag;

/** The rows of a query, whose two parameters take the first and the last key of a partition. */
public class JdbcRDD<T> extends RDD<T> {
  private static final long serialVersionUID = 1L;

  /** Each task opens a connection of its own. */
  public interface ConnectionFactory extends ScalaSerializable {
    Connection getConnection() throws Exception;
  }

  private final Function0<Connection> connect;
  private final String query;
  private final long lowest;
  private final long highest;
  private final int count;
  private final Function1<ResultSet, T> mapRow;

  public JdbcRDD(
      SparkContext context,
      Function0<Connection> connect,
      String query,
      long lowest,
      long highest,
      int count,
      Function1<ResultSet, T> mapRow,
      ClassTag<T> tag) {
    super(context, ScalaCollections.list(List.of()), tag);
    this.connect = connect;
    this.query = query;
    this.lowest = lowest;
    this.highest = highest;
    this.count = count;
    this.mapRow = mapRow;
  }

  public static Function1<ResultSet, Object[]> $lessinit$greater$default$7() {
    return new MapRow<>(JdbcRDD::resultSetToObjectArray);
  }

  public static Object[] resultSetToObjectArray(ResultSet row) {
    try {
      Object[] columns = new Object[row.getMetaData().getColumnCount()];
      for (int column = 0; column < columns.length; column++) {
        columns[column] = row.getObject(column + 1);
      }
      return columns;
    } catch (SQLException e) {
      throw Unchecked.rethrow(e);
    }
  }

  public static JavaRDD<Object[]> create(
      JavaSparkContext context,
      ConnectionFactory factory,
      String query,
      long lowest,
      long highest,
      int count) {
    return create(context, factory, query, lowest, highest, count, JdbcRDD::resultSetToObjectArray);
  }

  public static <T> JavaRDD<T> create(
      JavaSparkContext context,
      ConnectionFactory factory,
      String query,
      long lowest,
      long highest,
      int count,
      Function<ResultSet, T> mapRow) {
    ClassTag<T> tag = ScalaCollections.anyTag();
    return new JdbcRDD<>(
            context.sc(),
            new Connect(factory),
            query,
            lowest,
            highest,
            count,
            new MapRow<>(mapRow),
            tag)
        .toJavaRDD();
  }

  @Override
  public Partition[] getPartitions() {
    Partition[] partitions = new Partition[Math.max(0, count)];
    Arrays.setAll(
        partitions, index -> new JdbcPartition(index, firstKey(index), firstKey(index + 1) - 1));
    return partitions;
  }

  /** There may be more keys than a long can count. */
  private long firstKey(int partition) {
    BigInteger keys =
        BigInteger.valueOf(highest).subtract(BigInteger.valueOf(lowest)).add(BigInteger.ONE);
    return lowest
        + keys.multiply(BigInteger.valueOf(partition))
            .divide(BigInteger.valueOf(count))
            .longValue();
  }

  @Override
  public scala.collection.Iterator<T> compute(Partition partition, TaskContext task) {
    JdbcPartition keys = (JdbcPartition) partition;
    try {
      return new QueryRows<>(connect, query, keys.lower(), keys.upper(), mapRow, task);
    } catch (SQLException e) {
      throw Unchecked.rethrow(e);
    }
  }

  private record Connect(ConnectionFactory factory) implements Function0<Connection>, Serializable {
    @Override
    public Connection apply() {
      try {
        return factory.getConnection();
      } catch (Exception e) {
        throw Unchecked.rethrow(e);
      }
    }
  }

  private record MapRow<T>(Function<ResultSet, T> function) implements Conversion<ResultSet, T> {
    @Override
    public T apply(ResultSet row) {
      try {
        return function.call(row);
      } catch (Exception e) {
        throw Unchecked.rethrow(e);
      }
    }
  }
}
