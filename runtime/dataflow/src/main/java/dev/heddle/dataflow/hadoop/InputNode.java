package dev.heddle.dataflow.hadoop;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.types.language.Unchecked;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.util.ReflectionUtils;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;

/** A source with one partition for each split, of type {@code S}, that it lists. */
public abstract class InputNode<S, T> extends Node<T> {
  private static final long serialVersionUID = 1L;

  /** A split with what the driver needs to know of it. */
  public record Listed<S>(S split, String @Nullable [] hosts) {}

  private record WritableSplit(Class<?> type, byte[] bytes) implements Serializable {}

  private final transient InputSetup setup;
  private transient List<Listed<S>> splits = List.of();
  private @Nullable Broadcast<HadoopSettings> settings;

  InputNode(InputSetup setup) {
    super(null);
    this.setup = setup;
  }

  abstract List<Listed<S>> list(JobConf configuration) throws IOException, InterruptedException;

  /** Driver only. */
  final S listedSplit(int partition) {
    return splits.get(partition).split();
  }

  /** Driver only. The split as one of Hadoop's formats would give it, if any would. */
  public @Nullable Writable hadoopSplit(int partition) {
    return listedSplit(partition) instanceof Writable split ? split : null;
  }

  /** What tasks read with, which is settled once the input is listed. */
  public final HadoopSettings settings() {
    return Objects.requireNonNull(settings).value();
  }

  /** For an input that the program lists by itself. Only the first call counts. */
  public final synchronized void settle(Supplier<JobConf> configuration) {
    if (settings == null) {
      settings = setup.forTasks().apply(configuration.get());
    }
  }

  @Override
  protected final int countPartitions() {
    try {
      JobConf configuration = HadoopSettings.withTokens(setup.forListing().get());
      splits = list(configuration);
      settings = setup.forTasks().apply(configuration);
      return splits.size();
    } catch (IOException | InterruptedException e) {
      throw Unchecked.rethrow(e);
    }
  }

  @Override
  protected final List<String> preferredHosts(int partition) {
    String[] hosts = splits.get(partition).hosts();
    return hosts == null
        ? List.of()
        : Arrays.stream(hosts).filter(host -> !"localhost".equals(host)).toList();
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
  final S inputSplit(int partition, RunningTask task) throws IOException {
    Object received = receivedSplit(partition, task);
    if (received instanceof WritableSplit shipped) {
      received = ReflectionUtils.newInstance(shipped.type(), settings().shared());
      try (DataInputBuffer in = new DataInputBuffer()) {
        in.reset(shipped.bytes(), shipped.bytes().length);
        ((Writable) received).readFields(in);
      }
    }
    task.reads(received);
    return Unchecked.cast(received);
  }
}
