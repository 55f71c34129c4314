package dev.heddle.executor.task;

import dev.heddle.dataflow.storage.BlockRequest;
import dev.heddle.dataflow.storage.Chunk;
import dev.heddle.dataflow.storage.SegmentRange;
import dev.heddle.protocol.message.BlockSource.Reply;
import dev.heddle.protocol.wire.BlockKind;
import dev.heddle.protocol.wire.ChunkRequest;

/** Converts between the dataflow's blocks and their form on the wire. */
public final class Blocks {
  private Blocks() {}

  static ChunkRequest toWire(BlockRequest request) {
    return ChunkRequest.newBuilder()
        .setKind(BlockKind.valueOf(request.kind().name()))
        .setId(request.id())
        .setPartition(request.partition())
        .setEndPartition(request.range().endPartition())
        .setFirstProducer(request.range().firstProducer())
        .setEndProducer(request.range().endProducer())
        .setCursor(request.cursor())
        .setAllowance(request.allowance())
        .setDue(request.due())
        .build();
  }

  public static BlockRequest fromWire(ChunkRequest request) {
    return new BlockRequest(
        BlockRequest.Kind.valueOf(request.getKind().name()),
        request.getId(),
        range(request),
        request.getCursor(),
        request.getAllowance(),
        request.getDue());
  }

  static SegmentRange range(ChunkRequest request) {
    return new SegmentRange(
        request.getPartition(),
        request.getEndPartition(),
        request.getFirstProducer(),
        request.getEndProducer());
  }

  public static Reply toWire(Chunk chunk) {
    return new Reply(chunk.bytes(), chunk.length(), chunk.next());
  }

  static Chunk fromWire(Reply reply) {
    return new Chunk(reply.bytes(), reply.length(), reply.next());
  }
}
