package dev.heddle.dataflow.memory;

/** One task's share of the budget, divided among its operators. Used by the task's thread only. */
public final class TaskMemory implements AutoCloseable {
  private final MemoryBudget budget;
  private long held;
  private long peak;

  public TaskMemory(MemoryBudget budget) {
    this.budget = budget;
  }

  /** The most that the task has held at once. */
  public long peak() {
    return peak;
  }

  public Reservation newReservation() {
    return new Reservation();
  }

  @Override
  public void close() {
    if (held != 0) {
      budget.charge(-held);
      held = 0;
    }
  }

  /** The memory of one operator. */
  public final class Reservation {
    private long bytes;

    /** Tries to hold at least this much in all. False means that the operator must spill. */
    public boolean growTo(long total) {
      if (total <= bytes) {
        return true;
      }
      if (total <= budget.guarantee()) {
        force(total);
        return true;
      }
      // A quarter of what is left stays for the operators further down the pipeline.
      long limit = (budget.taskShare() - (held - bytes)) / 4 * 3;
      return total <= limit && take(total - bytes);
    }

    /** Like {@link #growTo}, but takes a little extra, for a total that rises often. */
    public boolean growAheadOf(long total) {
      return total <= bytes || growTo(total + total / 16);
    }

    /** Tries to hold this much, and a little more, from the whole budget. */
    public boolean growBeyondShareTo(long total) {
      return total <= bytes || take(total + total / 32 - bytes);
    }

    /** Like {@link #growBeyondShareTo}, but evicts nothing and may exceed the budget a little. */
    public boolean overdrawTo(long total) {
      long more = total + total / 32 - bytes;
      return count(more, budget.overdraw(more));
    }

    /** Like {@link #growBeyondShareTo}, but always succeeds up to half of the task's share. */
    public boolean claim(long total) {
      if (!growBeyondShareTo(total) && total <= budget.taskShare() / 2) {
        force(total);
      }
      return total <= bytes;
    }

    private boolean take(long more) {
      return count(more, budget.acquire(more));
    }

    private boolean count(long more, boolean granted) {
      if (granted) {
        held += more;
        peak = Math.max(peak, held);
        bytes += more;
      }
      return granted;
    }

    /** Holds exactly this much, whether or not there is room. */
    public void force(long total) {
      budget.charge(total - bytes);
      held += total - bytes;
      peak = Math.max(peak, held);
      bytes = total;
    }

    public void release() {
      force(0);
    }
  }
}
