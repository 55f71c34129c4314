package dev.heddle.scheduler.dag;

/** Whether anything derives from a shuffle's output. Only its map stage changes the phase. */
enum OutputPhase {
  /** No task has read the output, so it may change freely. */
  UNREAD,

  /** A task may have read the output, which must now stay the same or be rolled back. */
  READ,

  /** The output was rolled back. New tasks wait, since old ones may still cache what they read. */
  FENCED;

  /** Returns the next phase, or throws if that transition is illegal. */
  OutputPhase to(OutputPhase next) {
    boolean legal =
        switch (this) {
          case UNREAD -> next == READ;
          case READ -> next == READ || next == FENCED;
          case FENCED -> next == UNREAD;
        };
    if (!legal) {
      throw new IllegalStateException("Map output cannot go from " + this + " to " + next);
    }
    return next;
  }
}
