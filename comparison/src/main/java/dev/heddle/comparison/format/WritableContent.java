package dev.heddle.comparison.format;

import dev.heddle.comparison.row.RowBuilder;
import java.io.DataOutput;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.util.ReflectionUtils;

/** Shows a Writable as the values that it writes, so that it needs neither equals nor toString. */
final class WritableContent {
  private WritableContent() {}

  static void write(
      RowBuilder row, Class<?> type, DataOutputBuffer stored, Configuration configuration)
      throws IOException {
    if (!Writable.class.isAssignableFrom(type)
        || Arrays.stream(type.getDeclaredConstructors())
            .noneMatch(constructor -> constructor.getParameterCount() == 0)) {
      row.bytes(stored.getData(), 0, stored.getLength());
      return;
    }
    Writable writable = (Writable) ReflectionUtils.newInstance(type, configuration);
    DataInputBuffer in = new DataInputBuffer();
    in.reset(stored.getData(), stored.getLength());
    writable.readFields(in);
    if (writable instanceof Text text && type == Text.class) {
      row.text(text.getBytes(), text.getLength(), true);
    } else {
      writable.write(into(row));
    }
    if (in.available() > 0) {
      row.plain(" and ").bytes(in.readAllBytes());
    }
  }

  private static DataOutput into(RowBuilder row) {
    boolean[] started = {false};
    return (DataOutput)
        Proxy.newProxyInstance(
            WritableContent.class.getClassLoader(),
            new Class<?>[] {DataOutput.class},
            (output, method, arguments) -> {
              row.plain(started[0] ? " " : "");
              started[0] = true;
              if (arguments.length == 3) {
                row.bytes((byte[]) arguments[0], (int) arguments[1], (int) arguments[2]);
              } else {
                new ObjectContent().write(row, arguments[0]);
              }
              return null;
            });
  }
}
