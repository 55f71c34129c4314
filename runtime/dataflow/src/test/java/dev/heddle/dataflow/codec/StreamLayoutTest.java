package dev.heddle.dataflow.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.EOFException;
import java.io.Externalizable;
import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.NotSerializableException;
import java.io.ObjectInput;
import java.io.ObjectInputStream;
import java.io.ObjectOutput;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamField;
import java.io.OptionalDataException;
import java.io.Serializable;
import java.io.StreamCorruptedException;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.Collections;
import java.util.EnumMap;
import java.util.GregorianCalendar;
import java.util.HashMap;
import java.util.Hashtable;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Vector;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.commons.lang3.SerializationUtils;
import org.junit.jupiter.api.Test;

/** Classes with stream methods of their own see what they would on a JDK stream. */
class StreamLayoutTest {
  private final Codec writer = new Codec(getClass().getClassLoader());
  private final Codec reader = new Codec(getClass().getClassLoader());

  private <T> T copy(T value) {
    return reader.decode(writer.encode(value));
  }

  /** Writes random things, and then makes random reads, which need not match. Logs what it gets. */
  static class Scripted implements Serializable {
    long seed;
    String name = "name";
    transient List<Object> log;

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.defaultWriteObject();
      write(seed, out);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      log = read(seed, in);
    }

    @Override
    public String toString() {
      return name + log;
    }
  }

  /** The same, as an {@code Externalizable}. */
  public static final class External implements Externalizable {
    long seed;
    List<Object> log;

    @Override
    public void writeExternal(ObjectOutput out) throws IOException {
      out.writeLong(seed);
      write(seed, out);
    }

    @Override
    public void readExternal(ObjectInput in) throws IOException, ClassNotFoundException {
      log = read(in.readLong(), in);
    }

    @Override
    public String toString() {
      return String.valueOf(log);
    }
  }

  /** Reads by name what it wrote by default, below a class that has methods too. */
  static final class Child extends Scripted {
    short small = -3;
    char letter = 'x';
    float single = 1.5f;
    Object held = "held";

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      ObjectInputStream.GetField fields = in.readFields();
      Collections.addAll(log, fields.get("small", (short) 0), fields.get("letter", ' '));
      Collections.addAll(log, fields.get("single", 0f), fields.get("held", null), small, in.read());
    }
  }

  private static Object scripted(long seed) {
    if (seed % 3 == 0) {
      External external = new External();
      external.seed = seed;
      return external;
    }
    Scripted scripted = seed % 3 == 1 ? new Scripted() : new Child();
    scripted.seed = seed;
    return scripted;
  }

  private static void write(long seed, ObjectOutput out) throws IOException {
    Random random = new Random(seed * 0x9e3779b97f4a7c15L);
    for (int step = random.nextInt(7); step > 0; step--) {
      switch (random.nextInt(9)) {
        case 0 -> out.writeInt(step * -70_001);
        case 1 -> out.writeDouble(step / 3.0);
        case 2 -> out.writeUTF("é€" + step);
        case 3 -> out.write(new byte[step - 1]);
        case 4 -> out.writeBytes("a\rb\r\nc");
        case 5 -> out.writeChar('€');
        case 6 -> out.writeObject(step % 2 == 0 ? null : List.of(step, "text"));
        case 7 -> out.writeObject(seed == 0 ? "text" : scripted(seed / 8));
        default -> out.flush();
      }
    }
  }

  /** Mostly follows the writer's steps. */
  private static List<Object> read(long seed, ObjectInput in)
      throws IOException, ClassNotFoundException {
    List<Object> log = new ArrayList<>();
    Random random = new Random(seed * 0x9e3779b97f4a7c15L);
    int steps = random.nextInt(7);
    for (int step = steps + steps % 3 - 1; step > 0; step--) {
      try {
        log.add(
            switch (random.nextInt(9)) {
              case 0 -> in.readInt();
              case 1 -> in.readDouble();
              case 2 -> in.readUnsignedShort() + " " + in.skipBytes(6);
              case 3 -> in.read();
              case 4 -> in.readLine() + in.readLine() + in.readByte();
              case 5 -> in.readChar();
              default -> in.readObject();
            });
      } catch (OptionalDataException e) {
        log.add("no object " + e.eof + (e.length > 0));
      } catch (EOFException e) {
        log.add("the end");
        break;
      }
    }
    return log;
  }

  @Test
  void randomMethodsSeeWhatTheJdkShowsThem() {
    for (long seed = 0; seed < 3000; seed++) {
      ArrayList<Object> record = new ArrayList<>(List.of(scripted(seed), "after"));
      assertThat(copy(record))
          .as("seed %d", seed)
          .hasToString(SerializationUtils.clone(record).toString());
    }
  }

  static final class Tally extends HashMap<String, Integer> {
    String label = "label";
  }

  @Test
  void librariesClassesArriveEqual() {
    Tally tally = new Tally();
    tally.put("one", 1);
    tally.label = "changed";
    Calendar calendar = new GregorianCalendar(2024, Calendar.FEBRUARY, 29);
    for (Object value :
        List.of(
            tally,
            calendar,
            new EnumMap<>(Map.of(CodecTest.Suit.SPADES, 1)),
            new Hashtable<>(tally),
            new Vector<>(List.of(1, 2)),
            new ConcurrentHashMap<>(tally),
            new CopyOnWriteArrayList<>(List.of(1)),
            Collections.synchronizedList(new ArrayList<>(List.of(1))),
            Map.of(1, 2, 3, 4),
            Locale.FRANCE,
            java.time.Period.of(1, 2, 3),
            java.time.ZoneId.of("Europe/Paris"),
            scala.jdk.javaapi.CollectionConverters.asScala(List.of(1, 2)).toList())) {
      assertThat(copy(value)).isEqualTo(value).hasSameClassAs(value);
    }
    assertThat(copy(tally).label).isEqualTo("changed");
    IOException failure = new IOException("outer", new IllegalStateException("inner"));
    assertThat(copy(failure)).hasMessage("outer").hasRootCauseMessage("inner");
    assertThat(copy(failure).getStackTrace()).hasSameSizeAs(failure.getStackTrace());
  }

  /** Checks, once the whole record is read, that what comes after it is there. */
  static final class Validated implements Serializable {
    Object[] record;
    transient List<Object> seen;

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      seen = new ArrayList<>();
      in.registerValidation(() -> seen.add(record[1]), 1);
      in.registerValidation(
          () -> {
            if (record[1] == null) {
              throw new InvalidObjectException("nothing follows");
            }
            seen.add("urgent");
          },
          2);
    }
  }

  @Test
  void validationsRunByPriorityOnceTheRecordIsWhole() {
    Validated validated = new Validated();
    validated.record = new Object[] {validated, "last"};
    assertThat(((Validated) copy(validated.record)[0]).seen).containsExactly("urgent", "last");
    validated.record[1] = null;
    assertThatThrownBy(() -> copy(validated.record)).hasMessage("nothing follows");
  }

  static final class Unshared implements Serializable {
    transient List<Integer> read;

    private void writeObject(ObjectOutputStream out) {
      int[] reused = {0};
      for (; reused[0] < 2; reused[0]++) {
        try {
          out.writeUnshared(reused);
        } catch (IOException e) {
          throw new java.io.UncheckedIOException(e);
        }
      }
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      read = List.of(((int[]) in.readUnshared())[0], ((int[]) in.readUnshared())[0]);
    }
  }

  @Test
  void anUnsharedObjectIsWrittenEachTime() {
    assertThat(copy(new Unshared()).read).containsExactly(0, 1);
  }

  @Test
  void anIdentityMapStillFindsItsKeys() {
    Map<Object, Integer> map = new java.util.IdentityHashMap<>(Map.of("key", 1));
    List<Object> copy = copy(List.of(map, "key"));
    assertThat(((Map<?, ?>) copy.get(0)).get(copy.get(1))).isEqualTo(1);
  }

  /** Lists fields that it does not have, and puts only some. */
  static final class Listing implements Serializable {
    private static final ObjectStreamField[] serialPersistentFields = {
      new ObjectStreamField("text", String.class),
      new ObjectStreamField("whole", long.class),
      new ObjectStreamField("real", double.class),
      new ObjectStreamField("flag", boolean.class),
      new ObjectStreamField("letter", char.class)
    };

    List<Object> read;

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.putFields().put("whole", -7L);
      out.putFields().put("text", "text");
      out.writeFields();
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      ObjectInputStream.GetField got = in.readFields();
      read =
          List.of(
              got.get("text", ""),
              got.get("whole", 1L),
              got.get("real", 1.0),
              got.get("flag", true),
              got.get("letter", 'x'));
    }
  }

  @Test
  void listedFieldsArriveByName() {
    assertThat(copy(new Listing()).read).containsExactly("text", -7L, 0.0, false, '\0');
  }

  static final class Forgetful implements Serializable {
    int number;

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.writeObject("no fields");
    }
  }

  @Test
  void aClassThatReadsFieldsThatItNeverWroteIsNamed() {
    assertThatThrownBy(() -> copy(new Forgetful()))
        .isInstanceOf(StreamCorruptedException.class)
        .hasMessageContaining("Forgetful does not read its fields as it wrote them");
  }

  @Test
  void anOffenderBehindAStreamMethodIsNamed() {
    Child child = new Child();
    child.held = new Thread();
    assertThatThrownBy(() -> writer.encode(child))
        .isInstanceOf(NotSerializableException.class)
        .hasMessageContaining("field held");
  }
}
