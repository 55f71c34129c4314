package dev.heddle.master.monitoring.text;

import com.google.gson.Gson;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** JSON from maps, lists, strings and numbers. */
public final class Json {
  private static final Gson GSON = new Gson();

  private Json() {}

  /** Takes names and values in turn. Null values are left out of the text. */
  public static Map<String, @Nullable Object> object(@Nullable Object... fields) {
    Map<String, @Nullable Object> object = new LinkedHashMap<>();
    for (int index = 0; index < fields.length; index += 2) {
      object.put((String) fields[index], fields[index + 1]);
    }
    return object;
  }

  /** One line, with angle brackets escaped so that it may stand inside a page. */
  public static String text(Object value) {
    return GSON.toJson(value);
  }
}
