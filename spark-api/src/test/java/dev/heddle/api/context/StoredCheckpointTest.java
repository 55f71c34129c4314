package dev.heddle.api.context;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Timestamp;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.YearMonth;
import java.time.ZonedDateTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.Date;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import scala.Tuple2;

/**
 * A program may read an earlier application's checkpoint with {@code checkpointFile}, so no format
 * may change. Each stored checkpoint holds {@link #records} and then {@link StoredClasses#records},
 * which have every tag and layout that one can hold. Release 0.1.0 wrote those of format 1. The
 * files name the classes below, which must keep their names.
 */
@Timeout(120)
class StoredCheckpointTest {
  @ParameterizedTest
  @CsvSource({"1, JavaSerializer", "1, KryoSerializer", "2, JavaSerializer", "2, KryoSerializer"})
  void aStoredCheckpointGivesItsRecords(int format, String serializer) throws Exception {
    String directory =
        getClass().getResource("/checkpoints/" + format + "/" + serializer).toURI().getPath();
    SparkConf settings =
        new SparkConf(false)
            .set("spark.serializer", "org.apache.spark.serializer." + serializer)
            .set("spark.kryo.registrator", StoredClasses.Registrator.class.getName());
    List<Object> expected = records();
    expected.addAll(StoredClasses.records(serializer.startsWith("Kryo")));
    try (JavaSparkContext context = new JavaSparkContext("local", "test", settings)) {
      assertThat(context.checkpointFile(directory).map(StoredCheckpointTest::describe).collect())
          .isEqualTo(expected.stream().map(StoredCheckpointTest::describe).toList());
    }
  }

  /** Arrays, queues and builders have no {@code equals}, and other collections ignore the class. */
  private static String describe(Object record) {
    return record == null ? "null" : record.getClass() + Arrays.deepToString(new Object[] {record});
  }

  static List<Object> records() {
    List<Object> records = new ArrayList<>();
    Collections.addAll(records, null, "plain", "é€\uD83E\uDDF5", Long.MIN_VALUE, -300, 0.1);
    Collections.addAll(records, new Tuple2<>("key", 7L), "long ".repeat(60));
    records.addAll(immutableValues());
    records.addAll(mutableValues());
    records.addAll(collections());
    Point shared = new Point(3, "shared");
    Collections.addAll(records, shared, new Tuple2<>(shared, shared), new Point[] {shared, null});
    Collections.addAll(records, DayOfWeek.FRIDAY, new Fields("label"), new OwnStream(42));
    // A class with a replacement, and one of the JDK's that lists its fields.
    Collections.addAll(records, Set.of("only"), new StringBuffer("buffer"));
    return records;
  }

  private static List<Object> immutableValues() {
    ZonedDateTime time = ZonedDateTime.parse("2024-02-29T13:14:15.000000016+01:00[Europe/Paris]");
    return List.of(
        true,
        (byte) -2,
        (short) 300,
        '€',
        1.5f,
        String.class,
        BigInteger.TEN.pow(30).negate(),
        new BigDecimal("-12.50"),
        new BigDecimal("123456789012345678901234567890.5"),
        new UUID(1, -2),
        time.toInstant(),
        Duration.ofSeconds(-5, 6),
        time.toLocalDate(),
        time.toLocalTime(),
        time.toLocalDateTime(),
        YearMonth.from(time),
        time.toOffsetDateTime(),
        time);
  }

  private static List<Object> mutableValues() {
    Timestamp stamp = new Timestamp(1_700_000_000_000L);
    stamp.setNanos(123_456_789);
    return List.of(
        new byte[] {1, -2},
        new boolean[] {true, false},
        new char[] {'a', '€'},
        new short[] {1, -300},
        new int[] {1, -70_000},
        new long[] {1, Long.MIN_VALUE},
        new float[] {1.5f, -2},
        new double[] {0.1, -2},
        BitSet.valueOf(new long[] {5, 1}),
        new StringBuilder("builder"),
        new Date(stamp.getTime()),
        new java.sql.Date(stamp.getTime()),
        stamp);
  }

  private static List<Object> collections() {
    List<Integer> numbers = List.of(3, 1, 2);
    TreeSet<Integer> descending = new TreeSet<>(new Descending<Integer>());
    descending.addAll(numbers);
    Map<String, Integer> map = new TreeMap<>(new Descending<String>());
    map.putAll(Map.of("a", 1, "b", 2));
    return List.of(
        new ArrayList<>(numbers),
        new LinkedList<>(numbers),
        new ArrayDeque<>(numbers),
        new HashSet<>(numbers),
        new LinkedHashSet<>(numbers),
        descending,
        new PriorityQueue<>(numbers),
        List.of(1),
        numbers,
        new HashMap<>(map),
        new LinkedHashMap<>(map),
        map);
  }

  private record Point(int x, String name) implements Serializable {}

  private record Descending<T extends Comparable<T>>() implements Comparator<T>, Serializable {
    @Override
    public int compare(T left, T right) {
      return right.compareTo(left);
    }
  }

  private static class Parent implements Serializable {
    long inherited = -1L << 40;
  }

  private static final class Fields extends Parent {
    private final String label;
    private final Fields self = this;
    private boolean flag = true;
    private byte tiny = -2;
    private short small = 300;
    private char letter = '€';
    private int number = -70_000;
    private float single = 1.5f;
    private double precise = 0.1;

    Fields(String label) {
      this.label = label;
    }

    @Override
    public String toString() {
      return List.of(
              inherited, label, self == this, flag, tiny, small, letter, number, single, precise)
          .toString();
    }
  }

  /** Has stream methods, which Kryo does not run. */
  private static final class OwnStream implements Serializable {
    private int value;

    OwnStream(int value) {
      this.value = value;
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.defaultWriteObject();
      out.writeUTF("extra");
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      assertThat(in.readUTF()).isEqualTo("extra");
    }

    @Override
    public String toString() {
      return Integer.toString(value);
    }
  }
}
