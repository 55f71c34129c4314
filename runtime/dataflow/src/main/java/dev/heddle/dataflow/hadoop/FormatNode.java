package dev.heddle.dataflow.hadoop;

import dev.heddle.bootstrap.settings.FileSettings;
import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.types.language.Unchecked;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.hadoop.mapred.InvalidInputException;
import org.apache.hadoop.mapred.JobConf;
import org.slf4j.LoggerFactory;

/** A source whose splits come from an input format, less those that the settings leave out. */
public abstract class FormatNode<S, T> extends InputNode<S, T> {
  private static final long serialVersionUID = 1L;

  private final Tolerance tolerance;
  private final transient boolean ignoresEmptySplits;

  FormatNode(InputSetup setup, Tolerance tolerance) {
    super(setup);
    this.tolerance = tolerance;
    this.ignoresEmptySplits = setup.settings().get(FileSettings.IGNORE_EMPTY_SPLITS);
  }

  abstract List<Listed<S>> splits(JobConf configuration) throws IOException, InterruptedException;

  /** Asked only if empty splits are left out, since some formats cannot say. */
  abstract long length(S split) throws IOException, InterruptedException;

  abstract Iterator<T> open(S split, int partition, RunningTask task)
      throws IOException, InterruptedException;

  @Override
  final List<Listed<S>> list(JobConf configuration) {
    return kept(() -> splits(configuration));
  }

  final List<Listed<S>> kept(Callable<List<Listed<S>>> listing) {
    List<Listed<S>> kept = new ArrayList<>();
    try {
      for (Listed<S> listed : listing.call()) {
        if (!ignoresEmptySplits || length(listed.split()) > 0) {
          kept.add(listed);
        }
      }
    } catch (InvalidInputException
        | org.apache.hadoop.mapreduce.lib.input.InvalidInputException absent) {
      if (!tolerance.missing()) {
        throw Unchecked.rethrow(absent);
      }
      LoggerFactory.getLogger(FormatNode.class)
          .warn("The whole input is taken as empty: {}", absent.getMessage());
    } catch (Exception e) {
      throw Unchecked.rethrow(e);
    }
    return kept;
  }

  @Override
  protected final Iterator<T> compute(int partition, RunningTask task) throws Exception {
    S split = inputSplit(partition, task);
    return tolerated(split, task, () -> open(split, partition, task));
  }

  final Iterator<T> tolerated(S split, RunningTask task, Callable<Iterator<T>> opening) {
    try {
      return tolerance.read(split, task, opening);
    } catch (Exception e) {
      throw Unchecked.rethrow(e);
    }
  }
}
