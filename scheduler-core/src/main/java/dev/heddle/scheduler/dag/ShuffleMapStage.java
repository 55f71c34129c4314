package dev.heddle.scheduler.dag;

import dev.heddle.scheduler.model.OutputMove;
import dev.heddle.scheduler.model.SchedulableStage;
import dev.heddle.scheduler.model.ShuffleStatistics;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes one shuffle. It outlives its job, so that later jobs skip it or repair it. */
final class ShuffleMapStage extends Stage {
  final int shuffleId;
  final MapOutputTable outputs;

  /** The stages that read this shuffle. They keep it from being freed. */
  final Set<Stage> children = new LinkedHashSet<>();

  /** Executors from which output has been moved, and from which its readers may still fetch. */
  final Set<Integer> formerHolders = new HashSet<>();

  /** The program no longer references the shuffle. */
  boolean unreferenced;

  /** Whether {@link PinCheck} has set the pins of this stage and its ancestors. */
  boolean pinsHeld;

  /** The statistics that the program first saw, on which it may have based a query plan. */
  @Nullable ShuffleStatistics shown;

  /** Replaces the spec once no task of this stage is left. */
  @Nullable SchedulableStage nextSpec;

  /** The persisted datasets that may hold records from its output. */
  private final Set<Integer> derivedCaches = new HashSet<>();

  private OutputPhase outputPhase = OutputPhase.UNREAD;
  private long version;

  /** The runs that read or write this shuffle, and that have or may launch tasks. */
  private final Set<StageRun> readers = new HashSet<>();

  private final Set<StageRun> writers = new HashSet<>();

  ShuffleMapStage(int id, int shuffleId, SchedulableStage spec, List<ShuffleMapStage> parents) {
    super(id, spec, parents);
    this.shuffleId = shuffleId;
    this.outputs = new MapOutputTable(spec.taskCount());
  }

  OutputPhase outputPhase() {
    return outputPhase;
  }

  /** The number of the latest rollback that voided this stage's output, or 0. */
  long version() {
    return version;
  }

  /** A run of a child may read the output from now on, and cache these datasets from it. */
  void readBy(StageRun run, Set<Integer> caches) {
    outputPhase = outputPhase.to(OutputPhase.READ);
    readers.add(run);
    derivedCaches.addAll(caches);
  }

  void writtenBy(StageRun run) {
    writers.add(run);
  }

  /** The last task of a run that read or wrote the output has left its executor. */
  void drained(StageRun run) {
    readers.remove(run);
    writers.remove(run);
    if (readers.isEmpty()) {
      formerHolders.clear();
    }
  }

  void relocate(OutputMove move) {
    outputs.relocate(move);
    if (hasReaders()) {
      formerHolders.add(move.source());
    }
  }

  /** Voids what has been read, and keeps new readers out. */
  void fence(long rollback) {
    outputPhase = outputPhase.to(OutputPhase.FENCED);
    version = rollback;
  }

  /** Once no task reads the old output, nothing more can be cached from it. */
  boolean canLiftFence() {
    return outputPhase == OutputPhase.FENCED && readers.isEmpty();
  }

  /** Returns the datasets that were cached from the old output. */
  Set<Integer> liftFence() {
    outputPhase = outputPhase.to(OutputPhase.UNREAD);
    Set<Integer> stale = new HashSet<>(derivedCaches);
    derivedCaches.clear();
    return stale;
  }

  boolean hasDerivedCaches() {
    return !derivedCaches.isEmpty();
  }

  boolean hasReaders() {
    return !readers.isEmpty();
  }

  boolean hasWriters() {
    return !writers.isEmpty();
  }

  /** Whether a running job writes this shuffle or may read it. */
  boolean isInUse() {
    return !jobs.isEmpty() || children.stream().anyMatch(child -> !child.jobs.isEmpty());
  }

  @Override
  BitSet missing() {
    return outputs.missing();
  }

  @Override
  boolean discardOutput() {
    outputs.forgetAll();
    deliveries.discard();
    return true;
  }
}
