package dev.heddle.api.file;

import dev.heddle.types.language.Unchecked;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.NoSuchElementException;
import org.apache.spark.TaskContext;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import scala.Function0;
import scala.Function1;
import scala.collection.AbstractIterator;

/** The rows of a query. Its connection is closed as soon as they end, or else with the task. */
public final class QueryRows<T> extends AbstractIterator<T> {
  private static final int FETCHED_ROWS = 100;

  private final Deque<AutoCloseable> resources = new ArrayDeque<>();
  private final Function1<ResultSet, T> mapRow;
  private final TaskContext task;
  private final ResultSet rows;
  private boolean fetched;
  private @Nullable T upcoming;

  public QueryRows(
      Function0<Connection> connect,
      String query,
      long lower,
      long upper,
      Function1<ResultSet, T> mapRow,
      TaskContext task)
      throws SQLException {
    this.mapRow = mapRow;
    this.task = task;
    // Added first, so it runs after any listener that connect adds, which may still commit.
    task.addTaskCompletionListener((TaskCompletionListener) ended -> close());
    Connection connection = connect.apply();
    resources.push(connection);
    PreparedStatement statement =
        connection.prepareStatement(query, ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_READ_ONLY);
    resources.push(statement);
    // MySQL's driver holds the whole result unless it is given this size.
    boolean isMySql = connection.getMetaData().getURL().startsWith("jdbc:mysql:");
    statement.setFetchSize(isMySql ? Integer.MIN_VALUE : FETCHED_ROWS);
    statement.setLong(1, lower);
    statement.setLong(2, upper);
    rows = statement.executeQuery();
    resources.push(rows);
  }

  @Override
  public boolean hasNext() {
    if (!fetched && !resources.isEmpty()) {
      task.killTaskIfInterrupted();
      try {
        if (rows.next()) {
          upcoming = mapRow.apply(rows);
          fetched = true;
        } else {
          close();
        }
      } catch (SQLException e) {
        throw Unchecked.rethrow(e);
      }
    }
    return fetched;
  }

  @Override
  public T next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    fetched = false;
    return Unchecked.cast(upcoming);
  }

  /** A failure is only logged, since it loses no rows. */
  private void close() {
    while (!resources.isEmpty()) {
      try {
        resources.pop().close();
      } catch (Exception e) {
        LoggerFactory.getLogger(QueryRows.class).warn("Could not close a query", e);
      }
    }
  }
}
