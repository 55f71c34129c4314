package dev.heddle.scheduler.dag;

/** Whether anything derives from a shuffle's output. Only its {@link ShuffleMapStage} moves it. */
enum OutputPhase {
  /** Nothing does, so it may change freely. */
  UNREAD,

  /** A task may have read it. It must stay the same, or be rolled back. */
  READ,

  /** It was rolled back. No new task reads it while old ones may still cache what they read. */
  FENCED;

  /** Returns the next phase, and throws if the table does not lead there. */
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
