package dev.heddle.driver;

import dev.heddle.protocol.message.ExecutorIds;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * Who fetches one shared block from whom. The first executor of each host to ask joins a binary
 * tree with the driver at its root, and the others of that host fetch from it. So a host receives
 * one copy and sends two. A source has always asked earlier, so no executors wait for each other.
 */
final class RelayTree {
  private static final int FAN_OUT = 2;

  private static final class Member {
    final int id;
    final String host;
    boolean failed;
    boolean first;
    int served;

    Member(int id, String host) {
      this.id = id;
      this.host = host;
    }
  }

  private final IntPredicate isGone;
  private final List<Member> members = new ArrayList<>();
  private int servedByDriver;

  RelayTree(IntPredicate isGone) {
    this.isGone = isGone;
  }

  /**
   * Names a source for an executor.
   *
   * @param failed the source that has just failed it, which is not named again; the driver if none
   *     has
   */
  int refer(int executorId, String host, int failed) {
    Member asker = null;
    Member neighbour = null;
    Member withRoom = null;
    Member latest = null;
    for (Member member : members) {
      if (member.id == executorId) {
        asker = member;
        break;
      }
      member.failed |= member.id == failed || isGone.test(member.id);
      if (!member.failed) {
        neighbour = neighbour == null && member.host.equals(host) ? member : neighbour;
        withRoom = withRoom == null && member.first && member.served < FAN_OUT ? member : withRoom;
        latest = member;
      }
    }
    if (asker == null) {
      asker = new Member(executorId, host);
      members.add(asker);
    }
    asker.failed = false;
    asker.first = neighbour == null;
    if (neighbour != null) {
      return neighbour.id;
    }
    Member source = withRoom == null ? latest : withRoom;
    if (source == null || servedByDriver < FAN_OUT) {
      servedByDriver++;
      return ExecutorIds.DRIVER;
    }
    source.served++;
    return source.id;
  }
}
