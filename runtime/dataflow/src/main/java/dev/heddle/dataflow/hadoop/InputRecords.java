package dev.heddle.dataflow.hadoop;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.types.language.Unchecked;
import java.io.Closeable;
import java.io.IOException;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * The records of an open split. It is closed as soon as they end, since one task may read thousands
 * of files, and otherwise when the task ends.
 */
abstract class InputRecords<T> implements Iterator<T> {
  private final RunningTask task;
  private @Nullable Closeable resource;
  private @Nullable T upcoming;

  InputRecords(Closeable resource, long bytes, RunningTask task) {
    this.task = task;
    this.resource = resource;
    task.metrics().inputBytes += bytes;
    task.atEnd(() -> close());
  }

  /** Gives null at the end, and is then not called again. */
  abstract @Nullable T read() throws IOException, InterruptedException;

  private @Nullable T fetch() {
    if (resource == null) {
      return null;
    }
    task.killTaskIfInterrupted();
    try {
      T record = read();
      if (record == null) {
        close();
        task.forgetInputFile();
      } else {
        task.metrics().inputRecords++;
      }
      return record;
    } catch (IOException | InterruptedException e) {
      throw Unchecked.rethrow(e);
    }
  }

  /** No record is lost if this fails. */
  private void close() {
    try (Closeable closing = resource) {
      resource = null;
    } catch (IOException | RuntimeException e) {
      LoggerFactory.getLogger(InputRecords.class).warn("Could not close a reader", e);
    }
  }

  @Override
  public final boolean hasNext() {
    if (upcoming == null) {
      upcoming = fetch();
    }
    return upcoming != null;
  }

  @Override
  public final T next() {
    T record = upcoming == null ? fetch() : upcoming;
    if (record == null) {
      throw new NoSuchElementException();
    }
    upcoming = null;
    return record;
  }

  @Override
  public final void forEachRemaining(Consumer<? super T> sink) {
    for (T record = hasNext() ? next() : null; record != null; record = fetch()) {
      sink.accept(record);
    }
  }
}
