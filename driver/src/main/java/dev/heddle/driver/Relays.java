package dev.heddle.driver;

import dev.heddle.protocol.message.ExecutorIds;
import dev.heddle.protocol.message.SharedBlock;
import dev.heddle.protocol.wire.Referral;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.Predicate;

/**
 * Decides which shared blocks executors pass on to each other, and to whom. Only the scheduler's
 * thread uses it.
 */
final class Relays {
  /** Up to this total for all executors, the driver sends a block faster than relays would. */
  private static final long DIRECT_BYTES = 16 << 20;

  /** Naming a source for less than this would cost the driver as much as sending it. */
  private static final long SMALL_BYTES = 16 << 10;

  private final Map<SharedBlock, RelayTree> trees = new HashMap<>();
  private final Predicate<SharedBlock> exists;
  private final IntPredicate isGone;

  Relays(Predicate<SharedBlock> exists, IntPredicate isGone) {
    this.exists = exists;
    this.isGone = isGone;
  }

  /** The size of the largest block that the driver itself gives to each of so many executors. */
  static long largestDirect(int executors) {
    return executors <= 2 ? Long.MAX_VALUE : Math.max(SMALL_BYTES, DIRECT_BYTES / executors);
  }

  /** Names the source from which an executor should fetch. */
  int refer(ExecutorConnection executor, Referral question) {
    SharedBlock block = new SharedBlock(question.getKind(), question.getId());
    return exists.test(block)
        ? trees
            .computeIfAbsent(block, absent -> new RelayTree(isGone))
            .refer(executor.id, executor.host, question.getSource())
        : ExecutorIds.DRIVER;
  }

  /** Forgets a block whose copies the executors are being told to drop. */
  void forget(SharedBlock block) {
    trees.remove(block);
  }
}
