package dev.heddle.dataflow.hadoop;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.types.language.Unchecked;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.util.ReflectionUtils;
import org.apache.spark.broadcast.Broadcast;

/** A source with one partition for each non-empty split, of type {@code S}, of an input format. */
public abstract class InputNode<S, T> extends Node<T> {
  private static final long serialVersionUID = 1L;

  /** A split with what the driver needs to know of it. */
  record Listed<S>(S split, long length, String[] hosts) {}

  private record WritableSplit(Class<?> type, byte[] bytes) implements Serializable {}

  private final Broadcast<HadoopSettings> settings;
  private final transient List<Listed<S>> splits = new ArrayList<>();

  InputNode(Broadcast<HadoopSettings> settings) {
    super(null);
    this.settings = settings;
  }

  abstract List<Listed<S>> list(JobConf configuration) throws IOException, InterruptedException;

  /** Driver only. */
  final S listedSplit(int partition) {
    return splits.get(partition).split();
  }

  final HadoopSettings settings() {
    return settings.value();
  }

  @Override
  protected final int countPartitions() {
    try {
      for (Listed<S> listed : list(HadoopSettings.withTokens(settings().copy()))) {
        if (listed.length() > 0) {
          splits.add(listed);
        }
      }
      return splits.size();
    } catch (IOException | InterruptedException e) {
      throw Unchecked.rethrow(e);
    }
  }

  @Override
  protected final List<String> preferredHosts(int partition) {
    List<String> hosts = new ArrayList<>(Arrays.asList(splits.get(partition).hosts()));
    hosts.remove("localhost");
    return hosts;
  }

  @Override
  protected final Object split(int partition) {
    S split = splits.get(partition).split();
    if (!(split instanceof Writable writable)) {
      return split;
    }
    try (DataOutputBuffer out = new DataOutputBuffer()) {
      writable.write(out);
      return new WritableSplit(split.getClass(), Arrays.copyOf(out.getData(), out.getLength()));
    } catch (IOException e) {
      throw Unchecked.rethrow(e);
    }
  }

  /** Runs in a task that reads this partition. */
  public final S inputSplit(int partition, RunningTask task) throws IOException {
    S split = unpack(receivedSplit(partition, task));
    task.metrics().lastSplit = split;
    return split;
  }

  final S unpack(Object sent) throws IOException {
    Object received = sent;
    if (received instanceof WritableSplit shipped) {
      received = ReflectionUtils.newInstance(shipped.type(), settings().shared());
      try (DataInputBuffer in = new DataInputBuffer()) {
        in.reset(shipped.bytes(), shipped.bytes().length);
        ((Writable) received).readFields(in);
      }
    }
    return Unchecked.cast(received);
  }
}
