package dev.heddle.dataflow.hadoop;

import dev.heddle.types.language.Unchecked;
import java.io.IOException;
import java.util.Locale;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.JobID;
import org.apache.hadoop.mapred.RecordWriter;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.apache.hadoop.util.ReflectionUtils;

/** Hadoop's two output APIs. Each finds its format's class in the configuration. */
public enum OutputApi {
  /** {@code org.apache.hadoop.mapred}. */
  OLD("mapred.output.format.class", org.apache.hadoop.mapred.TextOutputFormat.class) {
    @Override
    OutputFormat<Object, Object> format(JobConf configuration) {
      return new OldFormat(configuration);
    }
  },
  /** {@code org.apache.hadoop.mapreduce}. */
  NEW(MRJobConfig.OUTPUT_FORMAT_CLASS_ATTR, TextOutputFormat.class) {
    @Override
    OutputFormat<Object, Object> format(JobConf configuration) throws ClassNotFoundException {
      Class<?> type =
          new org.apache.hadoop.mapred.JobContextImpl(configuration, new JobID())
              .getOutputFormatClass();
      return Unchecked.cast(ReflectionUtils.newInstance(type, configuration));
    }
  };

  private final String formatKey;
  private final String textFormat;

  OutputApi(String formatKey, Class<?> textFormat) {
    this.formatKey = formatKey;
    this.textFormat = textFormat.getName();
  }

  /** Whether the format is Hadoop's own text format, which is the default, and no subclass. */
  boolean writesText(JobConf configuration) {
    return configuration.getTrimmed(formatKey, textFormat).equals(textFormat);
  }

  abstract OutputFormat<Object, Object> format(JobConf configuration) throws ClassNotFoundException;

  /** An old format in the shape of a new one. */
  private static final class OldFormat extends OutputFormat<Object, Object> {
    private final JobConf configuration;
    private final org.apache.hadoop.mapred.OutputFormat<Object, Object> format;

    OldFormat(JobConf configuration) {
      this.configuration = configuration;
      this.format = Unchecked.cast(configuration.getOutputFormat());
    }

    @Override
    public void checkOutputSpecs(JobContext job) throws IOException {
      format.checkOutputSpecs(FileSystem.get(configuration), configuration);
    }

    @Override
    public OutputCommitter getOutputCommitter(TaskAttemptContext task) {
      return configuration.getOutputCommitter();
    }

    @Override
    public org.apache.hadoop.mapreduce.RecordWriter<Object, Object> getRecordWriter(
        TaskAttemptContext task) throws IOException {
      String name =
          String.format(Locale.ROOT, "part-%05d", task.getTaskAttemptID().getTaskID().getId());
      org.apache.hadoop.fs.Path directory =
          org.apache.hadoop.mapred.FileOutputFormat.getOutputPath(configuration);
      FileSystem files =
          directory == null
              ? FileSystem.get(configuration)
              : directory.getFileSystem(configuration);
      RecordWriter<Object, Object> writer =
          format.getRecordWriter(files, configuration, name, Reporter.NULL);
      return new org.apache.hadoop.mapreduce.RecordWriter<>() {
        @Override
        public void write(Object key, Object value) throws IOException {
          writer.write(key, value);
        }

        @Override
        public void close(TaskAttemptContext ended) throws IOException {
          writer.close(Reporter.NULL);
        }
      };
    }
  }
}
