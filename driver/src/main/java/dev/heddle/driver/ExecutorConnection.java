package dev.heddle.driver;

import dev.heddle.protocol.message.Link;
import dev.heddle.protocol.wire.DriverMessage;
import dev.heddle.protocol.wire.Survey;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A registered executor: what it has been told, and what it is about to be. */
final class ExecutorConnection {
  final int id;
  final String host;
  final String address;
  final Link<DriverMessage> link;

  /** The peers whose addresses it has been sent. */
  final BitSet knownPeers = new BitSet();

  /** Those, and the ones that its stages name. It is told when one of them is lost. */
  final BitSet watchedPeers = new BitSet();

  final Set<Long> knownStages = new HashSet<>();

  /**
   * Those who await a survey, in the order of their asking. Null tells that the executor has gone.
   */
  final Queue<CompletableFuture<@Nullable Survey>> surveys = new ArrayDeque<>();

  /** What is not urgent stays here until something is. */
  DriverMessage.Builder outbox = DriverMessage.newBuilder();

  ExecutorConnection(int id, String host, String address, Link<DriverMessage> link) {
    this.id = id;
    this.host = host;
    this.address = address;
    this.link = link;
  }

  void flush() {
    DriverMessage message = outbox.build();
    outbox = DriverMessage.newBuilder();
    link.send(message);
  }
}
