package dev.heddle.scheduler.dag;

import dev.heddle.scheduler.model.StageAttempt;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Where a stage stands with its tasks. Only {@link StageLifecycle} moves it on. */
sealed interface StagePhase {
  Map<Class<?>, Set<Class<?>>> TRANSITIONS =
      Map.of(
          Idle.class, Set.of(Waiting.class, Running.class),
          Waiting.class, Set.of(Running.class, Idle.class),
          Running.class, Set.of(Paused.class),
          Paused.class, Set.of(Waiting.class, Running.class, Idle.class));

  /** The stage is new, complete, about to start over, or wanted by no job. */
  record Idle() implements StagePhase {
    @Override
    public @Nullable StageRun run() {
      return null;
    }
  }

  /** The stage waits for its input. It has a run only if it was paused before. */
  record Waiting(@Nullable StageRun run) implements StagePhase {}

  /** The attempt is launching tasks. */
  record Running(StageRun run, StageAttempt attempt) implements StagePhase {}

  /** The attempt has ended. No task is launched, but those that are running go on. */
  record Paused(StageRun run) implements StagePhase {}

  /** The stage's run, which lasts from the first attempt until the stage is idle again. */
  @Nullable StageRun run();

  /** Returns the next phase, or throws if that transition is illegal. */
  default StagePhase to(StagePhase next) {
    if (!TRANSITIONS.getOrDefault(getClass(), Set.of()).contains(next.getClass())) {
      throw new IllegalStateException(
          "A stage cannot go from %s to %s"
              .formatted(getClass().getSimpleName(), next.getClass().getSimpleName()));
    }
    return next;
  }
}
