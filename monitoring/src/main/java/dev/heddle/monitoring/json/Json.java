package dev.heddle.monitoring.json;

import com.google.gson.Gson;
import java.util.LinkedHashMap;
import org.jspecify.annotations.Nullable;

/** A JSON object, whose values are such objects, maps, lists, strings and numbers. */
public final class Json extends LinkedHashMap<String, @Nullable Object> {
  private static final long serialVersionUID = 1;
  private static final Gson GSON = new Gson();

  /** A null value is left out of the text. */
  public Json with(String name, @Nullable Object value) {
    put(name, value);
    return this;
  }

  /** One line, with angle brackets escaped so that it may stand inside a page. */
  public String text() {
    return GSON.toJson(this);
  }
}
