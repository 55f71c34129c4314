package org.apache.spark.storage;

import dev.heddle.dataflow.context.RunningTask;
import java.io.File;
import java.io.IOException;
import java.util.UUID;
import scala.Tuple2;

/** Makes files on the local disks of the executor whose task asks. */
public class DiskBlockManager {
  DiskBlockManager() {}

  public Tuple2<TempLocalBlockId, File> createTempLocalBlock() throws IOException {
    return new Tuple2<>(new TempLocalBlockId(UUID.randomUUID()), newFile());
  }

  public Tuple2<TempShuffleBlockId, File> createTempShuffleBlock() throws IOException {
    return new Tuple2<>(new TempShuffleBlockId(UUID.randomUUID()), newFile());
  }

  private static File newFile() throws IOException {
    return RunningTask.current().storage().disks().newFile().toFile();
  }
}
