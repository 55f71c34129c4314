package dev.heddle.dataflow.hadoop;

import dev.heddle.bootstrap.settings.FileSettings;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.types.language.Unchecked;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.Serializable;
import java.util.Collections;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.concurrent.Callable;
import org.apache.hadoop.security.AccessControlException;
import org.slf4j.LoggerFactory;

/**
 * Which failures to read a file end its records, and not the task.
 *
 * @param unchecked whether unchecked exceptions count as damage, as some codecs throw them
 */
public record Tolerance(boolean missing, boolean damage, boolean unchecked)
    implements Serializable {

  public static Tolerance ofContext(Settings settings) {
    return new Tolerance(
        settings.get(FileSettings.IGNORE_MISSING),
        settings.get(FileSettings.IGNORE_CORRUPT),
        false);
  }

  public static Tolerance ofSession(Settings settings) {
    return new Tolerance(
        settings.get(FileSettings.SESSION_IGNORE_MISSING),
        settings.get(FileSettings.SESSION_IGNORE_CORRUPT),
        true);
  }

  /** The opened records must do all their reading in {@code hasNext}. */
  <T> Iterator<T> read(Object source, RunningTask task, Callable<Iterator<T>> opening)
      throws Exception {
    if (!missing && !damage) {
      return opening.call();
    }
    Iterator<T> records;
    try {
      records = opening.call();
    } catch (Exception | InternalError failure) {
      excuse(failure, source, task);
      return Collections.emptyIterator();
    }
    return new Iterator<>() {
      private boolean failed;

      @Override
      public boolean hasNext() {
        try {
          return !failed && records.hasNext();
        } catch (Exception | InternalError failure) {
          excuse(failure, source, task);
          failed = true;
          return false;
        }
      }

      @Override
      public T next() {
        if (!hasNext()) {
          throw new NoSuchElementException();
        }
        return records.next();
      }
    };
  }

  private void excuse(Throwable failure, Object source, RunningTask task) {
    // Killing a task also breaks off its reads.
    task.killTaskIfInterrupted();
    if (!(failure instanceof FileNotFoundException ? missing : damage && isDamage(failure))) {
      throw Unchecked.rethrow(failure);
    }
    LoggerFactory.getLogger(Tolerance.class)
        .warn("Skipped the rest of {}: {}", source, failure.toString());
  }

  /** A file that is forbidden, or whose DataNodes are away, may well be whole. */
  private boolean isDamage(Throwable failure) {
    if (failure instanceof IOException) {
      return !(failure instanceof AccessControlException)
          && !failure.getClass().getName().equals("org.apache.hadoop.hdfs.BlockMissingException");
    }
    return unchecked && (failure instanceof RuntimeException || failure instanceof InternalError);
  }
}
