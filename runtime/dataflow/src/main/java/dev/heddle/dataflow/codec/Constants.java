package dev.heddle.dataflow.codec;

import com.google.common.collect.MapMaker;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Values that never change and that many records hold, such as the schema of SQL's rows. Each
 * counts as a class with one instance: a record holds its id, and the value travels beside the
 * records in its outline. Thread-safe.
 */
final class Constants {
  static final String FORM = "constant";

  /** A limit for each encoder, since a program may give every record a schema of its own. */
  private static final int MOST_OF_AN_ENCODER = 16;

  /** Constants are kept for good, so past this many characters of outlines no more are made. */
  private static final long MOST_CHARACTERS = 8 << 20;

  private final AtomicLong characters = new AtomicLong();
  private final Codec codec;
  private final Map<String, KnownClass> byOutline = new ConcurrentHashMap<>();
  private final Map<Object, String> outlines = new MapMaker().weakKeys().makeMap();

  Constants(Codec codec) {
    this.codec = codec;
  }

  Writer newWriter() {
    return new Writer();
  }

  /** The constant with this outline. All readers in this JVM share one copy of its value. */
  KnownClass of(String outline) {
    return byOutline.computeIfAbsent(
        outline,
        absent -> {
          Object value = codec.decode(Base64.getDecoder().decode(Outline.parse(outline).version()));
          outlines.put(value, outline);
          KnownClass constant =
              new KnownClass(
                  value.getClass(),
                  KnownClass.hash(outline),
                  outline,
                  Tags.OBJECT,
                  new ScalaLayouts.SingletonLayout(value),
                  null);
          codec.keepConstant(constant);
          characters.addAndGet(outline.length());
          return constant;
        });
  }

  private String outlineOf(Object value) {
    String bytes = Base64.getEncoder().encodeToString(codec.encode(value));
    return new Outline(value.getClass().getName(), FORM, bytes, List.of()).text();
  }

  /** The constants of one encoder. Not thread-safe. */
  final class Writer {
    private final Map<String, KnownClass> taken = new HashMap<>();
    private @Nullable Object last;
    private @Nullable KnownClass ofLast;

    /** The value's constant, or null if a limit is reached and the record must hold the value. */
    @Nullable KnownClass find(Object value) {
      if (value != last) {
        String outline = outlines.computeIfAbsent(value, Constants.this::outlineOf);
        last = value;
        boolean fits =
            taken.size() < MOST_OF_AN_ENCODER
                && (characters.get() < MOST_CHARACTERS || byOutline.containsKey(outline));
        ofLast = fits ? taken.computeIfAbsent(outline, Constants.this::of) : taken.get(outline);
      }
      return ofLast;
    }
  }
}
