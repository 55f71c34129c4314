package org.apache.spark.api.java;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.rdd.JdbcRDD;
import org.junit.jupiter.api.Test;

/** A connection is closed however its task ends. */
class JdbcTest extends LocalContext {
  private static final String RANGE = "SELECT X FROM SYSTEM_RANGE(?, ?)";
  private static final BlockingQueue<Connection> OPENED = new LinkedBlockingQueue<>();

  private static Connection connect() throws SQLException {
    Connection connection = DriverManager.getConnection("jdbc:h2:mem:;LAZY_QUERY_EXECUTION=1");
    OPENED.add(connection);
    return connection;
  }

  private JavaRDD<Long> endless(String query, Function<ResultSet, Long> mapRow) {
    return JdbcRDD.create(context, JdbcTest::connect, query, 1, Long.MAX_VALUE - 1, 1, mapRow);
  }

  @Test
  void whenTheRowsEndAndBeforeTheTaskDoes() {
    JavaRDD<Boolean> earlierClosed =
        JdbcRDD.create(
            context,
            JdbcTest::connect,
            RANGE,
            1,
            2,
            2,
            row -> row.getInt(1) == 1 || OPENED.remove().isClosed());
    assertThat(earlierClosed.coalesce(1).collect()).containsExactly(true, true);
    assertThat(OPENED.remove()).matches(JdbcTest::isClosed);
  }

  @Test
  void whenRowsAreLeftUnread() {
    assertThat(endless(RANGE, row -> row.getLong(1)).take(2)).containsExactly(1L, 2L);
    assertThat(OPENED.remove()).matches(JdbcTest::isClosed);
  }

  @Test
  void whenTheQueryOrTheProgramFails() {
    assertThatThrownBy(endless("SELEKT", row -> 0L)::count).hasMessageContaining("Syntax error");
    assertThat(OPENED.remove()).matches(JdbcTest::isClosed);
    assertThatThrownBy(endless(RANGE, row -> row.getLong("Y"))::count)
        .hasMessageContaining("not found");
    assertThat(OPENED.remove()).matches(JdbcTest::isClosed);
  }

  @Test
  void whenTheJobIsCancelled() throws InterruptedException {
    JavaFutureAction<Long> count = endless(RANGE, row -> row.getLong(1)).countAsync();
    Connection connection = OPENED.take();
    assertThat(count.cancel(true)).isTrue();
    while (!isClosed(connection)) {
      Thread.sleep(5);
    }
  }

  private static boolean isClosed(Connection connection) {
    try {
      return connection.isClosed();
    } catch (SQLException e) {
      throw new AssertionError(e);
    }
  }
}
