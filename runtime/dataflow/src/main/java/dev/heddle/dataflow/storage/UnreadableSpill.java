package dev.heddle.dataflow.storage;

import java.io.IOException;
import java.io.UncheckedIOException;

/** Stored records are missing or damaged: the fault of the disk, not of the task. */
public final class UnreadableSpill extends UncheckedIOException {
  private static final long serialVersionUID = 1L;

  UnreadableSpill(IOException cause) {
    super("Cannot read spilled data: " + cause.getMessage(), cause);
  }
}
