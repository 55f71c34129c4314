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

/** A registered executor: what it has been told, and what is waiting to be sent to it. */
final class ExecutorConnection {
  final int id;
  final String host;
  final String address;
  final Link<DriverMessage> link;

  /** The peers whose addresses this executor has been sent. */
  final BitSet knownPeers = new BitSet();

  /** The known peers, and those that its stages name. The executor is told when one is lost. */
  final BitSet watchedPeers = new BitSet();

  final Set<Long> knownStages = new HashSet<>();

  /** The unanswered survey requests, oldest first. Each gets null if the executor goes away. */
  final Queue<CompletableFuture<@Nullable Survey>> surveys = new ArrayDeque<>();

  /** The next message. What is not urgent waits here until something urgent is sent. */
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
