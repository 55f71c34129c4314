package dev.heddle.driver;

import dev.heddle.protocol.message.Link;
import dev.heddle.protocol.wire.DriverMessage;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;

/** A registered executor: what it has been told, and what it is about to be. */
final class ExecutorConnection {
  final int id;
  final String address;
  final Link<DriverMessage> link;
  final BitSet knownPeers = new BitSet();
  final Set<Long> knownStages = new HashSet<>();

  /** What is not urgent stays here until something is. */
  DriverMessage.Builder outbox = DriverMessage.newBuilder();

  ExecutorConnection(int id, String address, Link<DriverMessage> link) {
    this.id = id;
    this.address = address;
    this.link = link;
  }

  void flush() {
    DriverMessage message = outbox.build();
    outbox = DriverMessage.newBuilder();
    link.send(message);
  }
}
