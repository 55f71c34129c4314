package dev.heddle.dataflow.iterator;

import dev.heddle.types.language.Unchecked;
import java.util.Collections;
import java.util.Iterator;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Whole partitions one after another, each opened only when the one before has ended. */
public final class Concatenation<T> extends NestedIterator<T> {
  /** Opens the part with a given number. */
  public interface Parts<T> {
    Iterator<T> open(int number) throws Exception;
  }

  private final int count;
  private final Parts<T> parts;
  private int opened;

  public Concatenation(int count, Parts<T> parts) {
    this.count = count;
    this.parts = parts;
  }

  /** Gives the records, and runs {@code ending} when the reader asks for more after the last. */
  public static <T> Iterator<T> followedBy(Iterator<T> records, Runnable ending) {
    return new Concatenation<>(
        2,
        part -> {
          if (part == 0) {
            return records;
          }
          ending.run();
          return Collections.emptyIterator();
        });
  }

  @Override
  @Nullable Iterator<T> openNext() {
    try {
      return opened == count ? null : Objects.requireNonNull(parts.open(opened++));
    } catch (Exception e) {
      throw Unchecked.rethrow(e);
    }
  }

  @Override
  public void forEachRemaining(Consumer<? super T> sink) {
    finishCurrent(sink);
    while (opened < count) {
      Objects.requireNonNull(openNext()).forEachRemaining(sink);
    }
  }
}
