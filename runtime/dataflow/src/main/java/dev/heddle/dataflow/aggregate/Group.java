package dev.heddle.dataflow.aggregate;

import dev.heddle.types.bridge.Indexed;
import dev.heddle.types.bridge.ScalaCollections;
import dev.heddle.types.language.Unchecked;
import java.io.Serializable;
import java.util.AbstractCollection;
import java.util.Arrays;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The values of one key. The first is held in a field, since many keys have no other. Checkpoints
 * and object files store this class, so its name and fields must stay.
 */
public class Group<V> extends AbstractCollection<V> implements Indexed<V>, Serializable {
  private static final long serialVersionUID = 1L;

  private @Nullable Object first;
  private @Nullable Object @Nullable [] rest;
  private int held;

  public final Group<V> append(@Nullable V value) {
    if (held == 0) {
      first = value;
    } else {
      if (rest == null) {
        rest = new Object[4];
      } else if (held > rest.length) {
        rest = Arrays.copyOf(rest, held < 64 ? 4 * held : held + held / 2);
      }
      rest[held - 1] = value;
    }
    held++;
    return this;
  }

  @Override
  public Iterator<V> iterator() {
    return new Iterator<>() {
      private int next;

      @Override
      public boolean hasNext() {
        return next < held;
      }

      @Override
      public V next() {
        if (next == held) {
          throw new NoSuchElementException();
        }
        return get(next++);
      }
    };
  }

  @Override
  public V get(int position) {
    return Unchecked.cast(position == 0 ? first : Objects.requireNonNull(rest)[position - 1]);
  }

  @Override
  public int size() {
    return held;
  }

  /** Groups compare and hash as Scala's sequences do, since Spark's groups are sequences. */
  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof Group<?> group && asSequence().equals(group.asSequence());
  }

  @Override
  public final int hashCode() {
    return asSequence().hashCode();
  }

  private Object asSequence() {
    return ScalaCollections.list(Arrays.asList(toArray()));
  }
}
