package dev.heddle.api.context;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.io.Externalizable;
import java.io.IOException;
import java.io.ObjectInput;
import java.io.ObjectOutput;
import java.io.Serializable;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.math.MathContext;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.Period;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Vector;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.apache.hadoop.io.Text;
import org.apache.spark.api.java.Optional;
import org.apache.spark.serializer.KryoRegistrator;
import scala.Tuple2;
import scala.Tuple3;

/**
 * The second partition of each stored checkpoint: a class for each rule that chooses a layout. The
 * files name these classes, which must keep their names and fields.
 */
final class StoredClasses {
  private StoredClasses() {}

  static List<Object> records(boolean kryo) {
    List<Object> records = new ArrayList<>();
    Collections.addAll(records, new External(5), new Swapped("z", 1), new Resolved());
    records.add(kryo ? Shade.LIGHT : Shade.DARK);
    Collections.addAll(records, Locale.FRANCE, Period.of(1, 2, 3), new Vector<>(List.of(1, 2)));
    Collections.addAll(records, new ConcurrentHashMap<>(Map.of(1, 2)), Arrays.asList(1, null));
    Collections.addAll(records, new EnumMap<>(Map.of(DayOfWeek.MONDAY, 1)), Optional.of(1));
    Collections.addAll(records, new Tuple3<>(1, 2L, "three"), Pattern.compile("a+"));
    Collections.addAll(records, new Tuple2<>(new MathContext(3), new Celsius(20)), new Celsius(30));
    Class<?>[] interfaces = {Runnable.class};
    Object proxy =
        Proxy.newProxyInstance(StoredClasses.class.getClassLoader(), interfaces, new Handler());
    records.add(new Tuple2<>("proxy", proxy));
    // Numbers of references count the objects before them, which these do or do not add to.
    StringBuilder shared = new StringBuilder("shared");
    String text = "text";
    records.add(
        new ArrayList<>(
            List.of(LocalDate.EPOCH, 1000L, 0.5, text, new Tuple2<>(text, 1), shared, shared)));
    records.add(new ArrayList<>(Collections.nCopies(400, "repeated ".repeat(12))));
    if (kryo) {
      Object held = new HashMap<>(Map.of("key", new Swapped("y", 2)));
      Collections.addAll(records, new Text("text"), new Unmarked(1), new Constructed(held));
      records.add(new Tuple2<>(new MathContext(4), new Unmarked(2)));
    }
    return records;
  }

  private record Swapped(String last, int first) implements Serializable {}

  private enum Shade {
    LIGHT,
    DARK {}
  }

  private record Handler() implements InvocationHandler, Serializable {
    @Override
    public Object invoke(Object proxy, Method method, Object[] arguments) {
      return method.getName();
    }
  }

  private static final class Resolved implements Serializable {
    private Object readResolve() {
      return this;
    }

    @Override
    public String toString() {
      return "resolved";
    }
  }

  /** Writes itself. */
  public static final class External implements Externalizable {
    private int value;

    public External() {}

    External(int value) {
      this.value = value;
    }

    @Override
    public void writeExternal(ObjectOutput out) throws IOException {
      out.writeInt(value);
    }

    @Override
    public void readExternal(ObjectInput in) throws IOException {
      value = in.readInt();
    }

    @Override
    public String toString() {
      return "external " + value;
    }
  }

  private static final class Unmarked {
    private final int value;

    Unmarked(int value) {
      this.value = value;
    }

    @Override
    public String toString() {
      return "unmarked " + value;
    }
  }

  private static final class Constructed {
    private transient String state = "constructed ";
    private Object held;

    Constructed() {}

    Constructed(Object held) {
      this.held = held;
    }

    @Override
    public String toString() {
      return state + held;
    }
  }

  private static final class Celsius implements Serializable {
    private final int degrees;

    Celsius(int degrees) {
      this.degrees = degrees;
    }

    @Override
    public String toString() {
      return degrees + " degrees";
    }
  }

  /** Gives one class a serializer of its own. */
  public static final class Registrator extends Serializer<Celsius> implements KryoRegistrator {
    @Override
    public void registerClasses(Kryo kryo) {
      kryo.register(Celsius.class, this);
    }

    @Override
    public void write(Kryo kryo, Output output, Celsius value) {
      output.writeInt(value.degrees / 10);
    }

    @Override
    public Celsius read(Kryo kryo, Input input, Class<Celsius> type) {
      return new Celsius(input.readInt() * 10);
    }
  }
}
