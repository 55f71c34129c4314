package dev.heddle.driver;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import dev.heddle.driver.events.EventBus;
import dev.heddle.driver.planning.PlannedStage;
import dev.heddle.protocol.message.ExecutorIds;
import dev.heddle.protocol.message.SharedBlock;
import dev.heddle.protocol.wire.Answer;
import dev.heddle.protocol.wire.BlockKind;
import dev.heddle.protocol.wire.CachedBlock;
import dev.heddle.protocol.wire.DriverMessage;
import dev.heddle.protocol.wire.Drop;
import dev.heddle.protocol.wire.KillOrder;
import dev.heddle.protocol.wire.Move;
import dev.heddle.protocol.wire.Peer;
import dev.heddle.protocol.wire.Referral;
import dev.heddle.protocol.wire.Replica;
import dev.heddle.protocol.wire.SharedFile;
import dev.heddle.protocol.wire.Survey;
import dev.heddle.protocol.wire.TaskDescription;
import dev.heddle.scheduler.model.CachedPartitionId;
import dev.heddle.scheduler.model.OutputMove;
import dev.heddle.scheduler.model.SchedulerBackend;
import dev.heddle.scheduler.model.StageAttempt;
import dev.heddle.scheduler.model.TaskView;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Turns the scheduler's commands into one message per executor and step. Only the scheduler's
 * thread uses it.
 */
final class DriverBackend implements SchedulerBackend {
  /** Keeps a batch of tasks with large inputs far below the size that protobuf can encode. */
  private static final int BATCH_BYTES = 4 << 20;

  private final @Nullable ExecutorAllocator allocator;
  private final DriverBlocks blocks;
  private final Relays relays;
  private final Map<Integer, ExecutorConnection> executors = new HashMap<>();
  private final BitSet removed = new BitSet();
  private final Set<ExecutorConnection> urgent = new LinkedHashSet<>();
  private final Map<Long, OpenStage> stages = new HashMap<>();
  private final List<SharedFile> files = new ArrayList<>();
  private ByteString credentials = ByteString.EMPTY;
  private int expectedExecutors;

  /** Local mode has no allocator. */
  DriverBackend(@Nullable ExecutorAllocator allocator, DriverBlocks blocks) {
    this.allocator = allocator;
    this.blocks = blocks;
    this.relays = new Relays(blocks::holds, removed::get);
  }

  /** Sets how many executors to expect, so that early ones keep shared blocks for later ones. */
  void expect(int executorCount) {
    expectedExecutors = executorCount;
  }

  void add(ExecutorConnection executor) {
    executors.put(executor.id, executor);
    if (allocator != null) {
      allocator.registered(executor.id);
    }
    executor.outbox.addAllFiles(files).setCredentials(credentials);
  }

  void renewCredentials(ByteString renewed) {
    credentials = renewed;
    for (int executorId : executors.keySet()) {
      urgently(executorId).setCredentials(renewed);
    }
  }

  int executorCount() {
    return executors.size();
  }

  boolean isConnected(int executorId) {
    return executors.containsKey(executorId);
  }

  void remove(int executorId, String reason) {
    ExecutorConnection gone = Objects.requireNonNull(executors.remove(executorId));
    removed.set(executorId);
    urgent.remove(gone);
    gone.surveys.forEach(survey -> survey.complete(null));
    gone.link.close(true, reason);
    for (ExecutorConnection executor : executors.values()) {
      if (executor.watchedPeers.get(executorId)) {
        urgently(executor.id).addLostPeers(executorId);
      }
    }
  }

  void dismissAll() {
    executors.values().forEach(executor -> executor.link.close(true, "The driver has stopped"));
  }

  void share(SharedFile file) {
    files.add(file);
    executors.values().forEach(executor -> executor.outbox.addFiles(file));
  }

  void openStage(StageAttempt attempt, Map<String, String> properties, EventBus audience) {
    stages.put(OpenStage.key(attempt), new OpenStage(attempt, properties, audience, executors));
  }

  void closeStage(StageAttempt attempt) {
    long key = OpenStage.key(attempt);
    boolean isOnDisks = blocks.withdrawStage(key);
    relays.forget(new SharedBlock(BlockKind.STAGE, key));
    for (ExecutorConnection executor : Objects.requireNonNull(stages.remove(key)).sentTo) {
      executor.knownStages.remove(key);
      executor.outbox.addEndedStages(key);
      if (isOnDisks && isConnected(executor.id)) {
        urgent.add(executor);
      }
    }
  }

  /** The cast is safe, since the driver plans every stage that has tasks. */
  static PlannedStage plan(StageAttempt attempt) {
    return (PlannedStage) attempt.stage().spec();
  }

  @Override
  public void launchTasks(int executorId, List<? extends TaskView> tasks) {
    ExecutorConnection executor = Objects.requireNonNull(executors.get(executorId));
    long bytes = 0;
    for (TaskView task : tasks) {
      if (bytes > BATCH_BYTES) {
        executor.flush();
        bytes = 0;
      }
      long key = OpenStage.key(task.stageAttempt());
      if (executor.knownStages.add(key)) {
        sendStage(Objects.requireNonNull(stages.get(key)), executor);
      }
      TaskDescription description = describe(task, executor);
      executor.outbox.addTasks(description);
      bytes += description.getInput().size();
    }
    urgent.add(executor);
  }

  private void sendStage(OpenStage stage, ExecutorConnection executor) {
    long largestDirect = Relays.largestDirect(Math.max(expectedExecutors, executors.size()));
    stage.sentTo.add(executor);
    executor
        .outbox
        .setLargestDirectBytes(largestDirect)
        .addStages(stage.describe(largestDirect, blocks));
    executor.watchedPeers.or(stage.peers);
    if (stage.peers.intersects(removed)) {
      stage.peers.stream().filter(removed::get).forEach(executor.outbox::addLostPeers);
    }
  }

  private TaskDescription describe(TaskView task, ExecutorConnection executor) {
    PlannedStage plan = plan(task.stageAttempt());
    TaskDescription.Builder description =
        TaskDescription.newBuilder()
            .setTaskId(task.id())
            .setStageKey(OpenStage.key(task.stageAttempt()))
            .setPartition(plan.partition(task.index()))
            .setAttemptNumber(task.attemptNumber())
            .setInput(UnsafeByteOperations.unsafeWrap(plan.inputBytes(task.index())));
    for (CachedPartitionId cached : plan.cachedAncestors(task.index())) {
      // Prefer another holder, which can stand in after an eviction here. Failing that, name this
      // executor, so that it need not report its copy again.
      int source = -1;
      for (int holder : task.stageAttempt().cacheHolders().apply(cached)) {
        source = source < 0 || source == executor.id ? holder : source;
      }
      if (source >= 0) {
        introduce(source, executor);
        description.addCached(
            CachedBlock.newBuilder()
                .setDatasetId(cached.datasetId())
                .setPartition(cached.partition())
                .setExecutorId(source));
      }
    }
    return description.build();
  }

  /** An executor learns the address only of those peers that it may have to fetch from. */
  private void introduce(int peerId, ExecutorConnection executor) {
    ExecutorConnection peer = executors.get(peerId);
    if (peer != null && peer != executor && !executor.knownPeers.get(peerId)) {
      executor.knownPeers.set(peerId);
      executor.watchedPeers.set(peerId);
      executor.outbox.addPeers(Peer.newBuilder().setExecutorId(peerId).setAddress(peer.address));
    }
  }

  private DriverMessage.Builder urgently(int executorId) {
    ExecutorConnection executor = Objects.requireNonNull(executors.get(executorId));
    urgent.add(executor);
    return executor.outbox;
  }

  void flush() {
    for (ExecutorConnection executor : urgent) {
      executor.flush();
    }
    urgent.clear();
  }

  void answer(int executorId, Answer answer) {
    if (isConnected(executorId)) {
      urgently(executorId).addAnswers(answer);
    }
  }

  /** Tells an executor where to fetch a shared block. */
  void refer(int executorId, Referral question) {
    ExecutorConnection executor = Objects.requireNonNull(executors.get(executorId));
    int source = relays.refer(executor, question);
    introduce(source, executor);
    urgently(executorId).addReferrals(question.toBuilder().setSource(source));
  }

  /** Tells the target to copy a cached block from the source. */
  void copy(long taskId, CachedBlock block, int source, int target) {
    introduce(source, Objects.requireNonNull(executors.get(target)));
    urgently(target)
        .addReplicas(
            Replica.newBuilder()
                .setTaskId(taskId)
                .setBlock(block.toBuilder().setExecutorId(source)));
  }

  /** Asks every executor what it stores. */
  List<CompletableFuture<@Nullable ExecutorStorage>> survey() {
    List<CompletableFuture<@Nullable ExecutorStorage>> replies = new ArrayList<>();
    for (ExecutorConnection executor : executors.values()) {
      CompletableFuture<@Nullable Survey> reply = new CompletableFuture<>();
      executor.surveys.add(reply);
      executor.outbox.setWantsSurvey(true);
      // Flush at once, since two requests in one message would get one reply.
      executor.flush();
      replies.add(
          reply.thenApply(
              survey ->
                  survey == null
                      ? null
                      : new ExecutorStorage(
                          ExecutorIds.name(executor.id),
                          executor.address,
                          survey.getMemoryBytes(),
                          survey.getCachedList())));
    }
    return replies;
  }

  void surveyed(int executorId, Survey survey) {
    Objects.requireNonNull(executors.get(executorId)).surveys.remove().complete(survey);
  }

  void kill(int executorId, KillOrder order) {
    urgently(executorId).addKillOrders(order);
  }

  String addressOf(int executorId) {
    return Objects.requireNonNull(executors.get(executorId)).address;
  }

  void drop(BlockKind kind, long id) {
    relays.forget(new SharedBlock(kind, id));
    Drop drop = Drop.newBuilder().setKind(kind).setId(id).build();
    for (int executorId : executors.keySet()) {
      urgently(executorId).addDrops(drop);
    }
  }

  @Override
  public void killTask(TaskView task) {
    urgently(task.executorId()).addKills(task.id());
  }

  @Override
  public void takeBack(TaskView task) {
    urgently(task.executorId()).addTakeBacks(task.id());
  }

  @Override
  public void moveOutput(OutputMove move) {
    introduce(move.source(), Objects.requireNonNull(executors.get(move.target())));
    urgently(move.target())
        .addMoves(
            Move.newBuilder()
                .setShuffleId(move.shuffleId())
                .setReducers(((PlannedStage) move.stage()).reducers())
                .addAllTaskIds(move.taskIds())
                .setSource(move.source()));
  }

  @Override
  public void dropShuffle(int shuffleId) {
    drop(BlockKind.SHUFFLE, shuffleId);
  }

  @Override
  public void dropCache(int datasetId) {
    drop(BlockKind.CACHE, datasetId);
  }

  @Override
  public void setExecutorTarget(int target) {
    expect(target);
    Objects.requireNonNull(allocator).setTarget(target);
  }

  @Override
  public void releaseExecutor(int executorId) {
    Objects.requireNonNull(allocator).release(executorId);
  }

  @Override
  public void preferHosts(Map<String, Integer> tasksByHost) {
    if (allocator != null) {
      allocator.preferHosts(tasksByHost);
    }
  }

  @Override
  public void avoidHosts(Set<String> hosts) {
    Objects.requireNonNull(allocator).avoidHosts(hosts);
  }
}
