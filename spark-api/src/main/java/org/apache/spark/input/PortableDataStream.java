package org.apache.spark.input;

import dev.heddle.dataflow.hadoop.HadoopSettings;
import dev.heddle.types.language.Unchecked;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.CombineFileSplit;

/** A file that can be sent anywhere, and is read only when it is opened. */
public class PortableDataStream implements Serializable {
  private static final long serialVersionUID = 1L;

  private final String path;
  private final HadoopSettings settings;

  public PortableDataStream(String path, HadoopSettings settings) {
    this.path = path;
    this.settings = settings;
  }

  /** One of a split's files, as Spark's own input formats ask for it. */
  public PortableDataStream(CombineFileSplit split, TaskAttemptContext attempt, Integer index) {
    this(split.getPath(index).toString(), new HadoopSettings(attempt.getConfiguration()));
  }

  /** The caller must close the stream. */
  public DataInputStream open() {
    try {
      Path file = new Path(path);
      return file.getFileSystem(getConfiguration()).open(file);
    } catch (IOException e) {
      throw Unchecked.rethrow(e);
    }
  }

  public byte[] toArray() {
    try (InputStream in = open()) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw Unchecked.rethrow(e);
    }
  }

  public String getPath() {
    return path;
  }

  public Configuration getConfiguration() {
    return settings.shared();
  }
}
