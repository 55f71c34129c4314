package dev.heddle.dataflow.storage;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Gives slices until it gives null. */
public interface SliceSource {
  @Nullable Slice next() throws IOException;
}
