package dev.heddle.dataflow.aggregate;

import dev.heddle.types.language.Unchecked;
import java.io.Serializable;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/** The values of one key. The first is held in a field, since many keys have no other. */
final class Group<V> extends AbstractList<V> implements RandomAccess, Serializable {
  private static final long serialVersionUID = 1L;

  private @Nullable Object first;
  private @Nullable Object @Nullable [] rest;
  private int size;

  static <V> Aggregator<V, Group<V>> aggregator() {
    return new Aggregator<>(value -> new Group<V>().append(value), Group::append, Group::appendAll);
  }

  Group<V> append(V value) {
    if (size == 0) {
      first = value;
    } else {
      if (rest == null) {
        rest = new Object[4];
      } else if (size > rest.length) {
        rest = Arrays.copyOf(rest, size + size / 2);
      }
      rest[size - 1] = value;
    }
    size++;
    return this;
  }

  Group<V> appendAll(Group<V> other) {
    for (int index = 0; index < other.size; index++) {
      append(other.get(index));
    }
    return this;
  }

  @Override
  public V get(int index) {
    Objects.checkIndex(index, size);
    return Unchecked.cast(index == 0 ? first : Objects.requireNonNull(rest)[index - 1]);
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public Iterator<V> iterator() {
    return new Iterator<>() {
      private int next;

      @Override
      public boolean hasNext() {
        return next < size;
      }

      @Override
      public V next() {
        if (next == size) {
          throw new NoSuchElementException();
        }
        return get(next++);
      }
    };
  }
}
