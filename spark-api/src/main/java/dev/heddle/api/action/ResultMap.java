package dev.heddle.api.action;

import dev.heddle.types.language.Unchecked;
import java.io.Serializable;
import java.util.AbstractMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;
import scala.runtime.BoxesRunTime;
import scala.runtime.Statics;

/**
 * A map that an action returns. Spark's are Scala maps, in which equal numbers are one key whatever
 * their types: 1, 1L and 1.0, or 0.0 and -0.0. This one finds the same keys, without the time that
 * loading Scala's collections takes, and keeps them in the order in which they were put.
 */
public final class ResultMap<K, V> extends AbstractMap<K, V> implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final List<Class<?>> NUMBER_TYPES =
      List.of(
          Integer.class,
          Long.class,
          Double.class,
          Float.class,
          Short.class,
          Byte.class,
          Character.class);

  private final Map<K, V> entries = new LinkedHashMap<>();

  /** A bit for each of {@link #NUMBER_TYPES} that some key has had. */
  private int typesHeld;

  /** Of equal keys it keeps the first, with the value of the last, as a mutable Scala map does. */
  static <K, V> Map<K, V> of(List<Tuple2<K, V>> pairs) {
    Map<K, V> map = new ResultMap<>();
    for (Tuple2<K, V> pair : MapOrder.ofTable(pairs)) {
      map.put(pair._1(), pair._2());
    }
    return map;
  }

  /** Adds up the counts of equal keys, and orders them as an immutable Scala map does. */
  static <K> Map<K, Long> ofCounts(List<Tuple2<K, Long>> counts) {
    Map<K, Long> map = new ResultMap<>();
    for (Tuple2<K, Long> count : MapOrder.ofTrie(counts)) {
      Long earlier = map.put(count._1(), count._2());
      if (earlier != null) {
        map.put(count._1(), earlier + count._2());
      }
    }
    return map;
  }

  private static int typeBit(@Nullable Object key) {
    if (key instanceof Number || key instanceof Character) {
      for (int type = 0; type < NUMBER_TYPES.size(); type++) {
        if (NUMBER_TYPES.get(type) == key.getClass()) {
          return 1 << type;
        }
      }
    }
    return 0;
  }

  /** The key under which this one is stored, or else itself. */
  private @Nullable Object stored(@Nullable Object key) {
    int type = typeBit(key);
    if (key == null || type == 0) {
      return key;
    }
    Number number = key instanceof Character letter ? (Number) (int) letter : (Number) key;
    if ((typesHeld == type && number.doubleValue() != 0) || entries.containsKey(key)) {
      return key;
    }
    Object[] forms = {
      number.intValue(),
      number.longValue(),
      number.doubleValue(),
      number.floatValue(),
      number.shortValue(),
      number.byteValue(),
      (char) number.intValue(),
      0.0,
      -0.0,
      0f,
      -0f
    };
    for (Object form : forms) {
      if ((typesHeld & typeBit(form)) != 0
          && BoxesRunTime.equals(form, key)
          && Statics.anyHash(form) == Statics.anyHash(key)
          && entries.containsKey(form)) {
        return form;
      }
    }
    return key;
  }

  @Override
  public @Nullable V get(@Nullable Object key) {
    V value = entries.get(key);
    return value != null || typesHeld == 0 ? value : entries.get(stored(key));
  }

  @Override
  public boolean containsKey(@Nullable Object key) {
    return entries.containsKey(stored(key));
  }

  @Override
  public @Nullable V put(K key, V value) {
    K known = Unchecked.cast(stored(key));
    typesHeld |= typeBit(known);
    return entries.put(known, value);
  }

  /** Takes the key as it is, as Spark's does. */
  @Override
  public @Nullable V remove(@Nullable Object key) {
    return entries.remove(key);
  }

  @Override
  public Set<Entry<K, V>> entrySet() {
    return entries.entrySet();
  }
}
