package dev.heddle.driver;

import com.google.protobuf.UnsafeByteOperations;
import dev.heddle.driver.events.EventBus;
import dev.heddle.protocol.message.Properties;
import dev.heddle.protocol.wire.Peer;
import dev.heddle.protocol.wire.ShuffleInput;
import dev.heddle.protocol.wire.StageContents;
import dev.heddle.protocol.wire.StageDescription;
import dev.heddle.scheduler.model.StageAttempt;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/** A stage attempt that may launch tasks, as executors are told of it. */
final class OpenStage {
  /** The executors whose addresses are in the contents. */
  final BitSet peers = new BitSet();

  final List<ExecutorConnection> sentTo = new ArrayList<>();
  private final StageDescription whole;

  OpenStage(
      StageAttempt attempt,
      Map<String, String> properties,
      EventBus audience,
      Map<Integer, ExecutorConnection> executors) {
    StageContents.Builder contents =
        StageContents.newBuilder()
            .setPlan(UnsafeByteOperations.unsafeWrap(DriverBackend.plan(attempt).bytes()))
            .addAllLocalProperties(Properties.toWire(properties));
    for (StageAttempt.ShuffleInput input : attempt.inputs()) {
      contents.addInputs(toWire(input));
      for (int id : input.executorIds()) {
        ExecutorConnection holder = executors.get(id);
        if (holder != null && !peers.get(id)) {
          peers.set(id);
          contents.addPeers(Peer.newBuilder().setExecutorId(id).setAddress(holder.address));
        }
      }
    }
    whole =
        StageDescription.newBuilder()
            .setKey(key(attempt))
            .setStageId(attempt.stage().id())
            .setAttempt(attempt.number())
            .setContents(contents)
            .setMeasured(audience.wantsTasks())
            .setTimed(audience.wantsDetails())
            .setInterruptOnKill(
                Boolean.parseBoolean(properties.get(JobProperties.INTERRUPT_ON_CANCEL)))
            .build();
  }

  static long key(StageAttempt attempt) {
    return (long) attempt.stage().id() << Integer.SIZE | attempt.number();
  }

  private static ShuffleInput.Builder toWire(StageAttempt.ShuffleInput input) {
    ShuffleInput.Builder wire =
        ShuffleInput.newBuilder()
            .setShuffleId(input.shuffleId())
            .addAllExecutorIds(input.executorIds())
            .setBytes(input.bytes());
    for (long taskId : input.taskIds()) {
      wire.addTaskIds(taskId);
    }
    for (int holder : input.holders()) {
      wire.addHolders(holder);
    }
    return wire;
  }

  /** Leaves out contents of more than {@code largestDirect} bytes, and serves them as a block. */
  StageDescription describe(long largestDirect, DriverBlocks blocks) {
    int bytes = whole.getContents().getSerializedSize();
    if (bytes <= largestDirect) {
      return whole;
    }
    blocks.publishStage(whole.getKey(), whole.getContents());
    return whole.toBuilder().clearContents().setBlockBytes(bytes).build();
  }
}
