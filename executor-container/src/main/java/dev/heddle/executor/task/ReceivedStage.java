package dev.heddle.executor.task;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import dev.heddle.dataflow.context.MapOutputs;
import dev.heddle.dataflow.context.StageSpec;
import dev.heddle.protocol.message.ExecutorIds;
import dev.heddle.protocol.message.Properties;
import dev.heddle.protocol.message.SharedBlock;
import dev.heddle.protocol.wire.BlockKind;
import dev.heddle.protocol.wire.Peer;
import dev.heddle.protocol.wire.ShuffleInput;
import dev.heddle.protocol.wire.StageContents;
import dev.heddle.protocol.wire.StageDescription;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A stage attempt on an executor. Its first task fetches the contents, if they are large. */
public final class ReceivedStage {
  private final StageDescription description;
  private final Relay relay;
  private final Consumer<Peer> peers;
  private final StageSpec spec;
  private volatile StageSpec.@Nullable Contents contents;

  /** {@code peers} is told of the executors that hold the stage's input. */
  public ReceivedStage(StageDescription description, Relay relay, Consumer<Peer> peers) {
    this.description = description;
    this.relay = relay;
    this.peers = peers;
    this.spec =
        new StageSpec(
            description.getStageId(),
            description.getAttempt(),
            () -> Objects.requireNonNull(contents));
  }

  StageDescription description() {
    return description;
  }

  /** The stage's spec, whose contents are there once {@link #load} has succeeded. */
  public StageSpec spec() {
    return spec;
  }

  /** Returns false if the attempt ended before its contents were fetched. Thread-safe. */
  public synchronized boolean load() throws IOException, InterruptedException {
    if (contents == null) {
      StageContents wire = description.hasContents() ? description.getContents() : fetch();
      if (wire == null) {
        return false;
      }
      wire.getPeersList().forEach(peers);
      contents = fromWire(wire);
    }
    return true;
  }

  private @Nullable StageContents fetch() throws IOException, InterruptedException {
    SharedBlock block = new SharedBlock(BlockKind.STAGE, description.getKey());
    ByteString bytes = ByteString.EMPTY;
    try {
      for (byte[] piece : relay.fetch(block, description.getBlockBytes())) {
        bytes = bytes.concat(UnsafeByteOperations.unsafeWrap(piece));
      }
    } catch (IOException e) {
      throw new IOException("Cannot read stage " + spec.stageId() + ": " + e.getMessage(), e);
    }
    if (bytes.size() < description.getBlockBytes()) {
      relay.drop(block);
      return null;
    }
    return StageContents.parseFrom(bytes);
  }

  private static StageSpec.Contents fromWire(StageContents wire) {
    Map<Integer, MapOutputs> inputs = new HashMap<>();
    for (ShuffleInput input : wire.getInputsList()) {
      long[] taskIds = new long[input.getTaskIdsCount()];
      int[] positions = new int[taskIds.length];
      for (int partition = 0; partition < taskIds.length; partition++) {
        positions[partition] = input.getHolders(partition);
        taskIds[partition] = input.getTaskIds(partition);
      }
      List<String> holders = new ArrayList<>();
      for (int executorId : input.getExecutorIdsList()) {
        holders.add(ExecutorIds.name(executorId));
      }
      inputs.put(
          input.getShuffleId(), new MapOutputs(taskIds, positions, holders, input.getBytes()));
    }
    return new StageSpec.Contents(
        wire.getPlan().toByteArray(), inputs, Properties.fromWire(wire.getLocalPropertiesList()));
  }
}
