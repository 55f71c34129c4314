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

  private final Map<K, V> entries = new LinkedHashMap<>();

  /** The {@link #typeBit} of every key that has been put. */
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

  /** A bit of its own for each primitive type of number, and 0 for any other key. */
  private static int typeBit(@Nullable Object key) {
    return (key instanceof Integer ? 1 : 0)
        | (key instanceof Long ? 2 : 0)
        | (key instanceof Double ? 4 : 0)
        | (key instanceof Float ? 8 : 0)
        | (key instanceof Short ? 16 : 0)
        | (key instanceof Byte ? 32 : 0)
        | (key instanceof Character ? 64 : 0);
  }

  /** The key in the map that Scala would find equal to this key, or else the key itself. */
  private @Nullable Object stored(@Nullable Object key) {
    int type = typeBit(key);
    boolean hasOneForm =
        type == 0 || (type == typesHeld && !(key instanceof Double || key instanceof Float));
    return key == null || hasOneForm || entries.containsKey(key) ? key : otherForm(key);
  }

  private Object otherForm(Object key) {
    Number number = key instanceof Character letter ? (Number) (int) letter : (Number) key;
    if (typeBit(key) == typesHeld && number.doubleValue() != 0) {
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
    return entries.get(stored(key));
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

  /** Matches the key by Java's equality only, as Spark's map does. */
  @Override
  public @Nullable V remove(@Nullable Object key) {
    return entries.remove(key);
  }

  @Override
  public Set<Entry<K, V>> entrySet() {
    return entries.entrySet();
  }
}
