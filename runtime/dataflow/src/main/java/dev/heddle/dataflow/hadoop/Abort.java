package dev.heddle.dataflow.hadoop;

import java.io.Closeable;
import java.io.IOException;

/** Undoes work on leaving a {@code try}, unless the work got as far as cancelling that. */
final class Abort implements Closeable {
  private final Closeable undo;
  private boolean cancelled;

  Abort(Closeable undo) {
    this.undo = undo;
  }

  void cancel() {
    cancelled = true;
  }

  @Override
  public void close() throws IOException {
    if (!cancelled) {
      undo.close();
    }
  }
}
