package dev.heddle.dataflow.codec;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The JDK classes that have a direct encoding, each with a tag in place of a class id. */
final class DirectLayouts {
  private static final List<Layout> BY_TAG = new ArrayList<>();
  private static final Map<Class<?>, Byte> TAGS = new HashMap<>();

  static {
    for (ValueLayout.Kind kind : ValueLayout.Kind.values()) {
      add(kind.type, new ValueLayout(kind));
    }
    for (MutableValueLayout.Kind kind : MutableValueLayout.Kind.values()) {
      add(kind.type, new MutableValueLayout(kind));
    }
    for (CollectionLayout.Kind kind : CollectionLayout.Kind.values()) {
      add(kind.type, new CollectionLayout(kind));
    }
  }

  private DirectLayouts() {}

  private static void add(Class<?> type, Layout layout) {
    TAGS.put(type, (byte) (Tags.FIRST_DIRECT + BY_TAG.size()));
    BY_TAG.add(layout);
  }

  static @Nullable Byte tagOf(Class<?> type) {
    return TAGS.get(type);
  }

  static Layout ofTag(byte tag) {
    return BY_TAG.get(tag - Tags.FIRST_DIRECT);
  }
}
