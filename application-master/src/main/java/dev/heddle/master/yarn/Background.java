package dev.heddle.master.yarn;

import dev.heddle.bootstrap.jvm.Daemons;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** One step of start-up that runs beside the others, on a daemon thread of its own. */
public final class Background<T> {
  private final FutureTask<T> task;

  private Background(Callable<T> step) {
    this.task = new FutureTask<>(step);
  }

  public static <T> Background<T> start(String name, Callable<T> step) {
    Background<T> background = new Background<>(step);
    Daemons.start(name, background.task);
    return background;
  }

  /** Returns what the step returned, or throws what it threw. */
  public T await() throws IOException {
    try {
      return task.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof RuntimeException unchecked) {
        throw unchecked;
      }
      throw e.getCause() instanceof IOException failure ? failure : new IOException(e.getCause());
    }
  }
}
