package dev.heddle.scheduler.dag;

import dev.heddle.scheduler.dag.StagePhase.Idle;
import dev.heddle.scheduler.dag.StagePhase.Paused;
import dev.heddle.scheduler.dag.StagePhase.Running;
import dev.heddle.scheduler.dag.StagePhase.Waiting;
import dev.heddle.scheduler.model.AwaitedShuffle;
import dev.heddle.scheduler.model.SchedulerListener;
import dev.heddle.scheduler.model.StageAttempt;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Moves stages from one {@link StagePhase} to the next, and does what each move entails. */
final class StageLifecycle {
  private final CacheLocations caches;
  private final SchedulerListener listener;
  private final BiFunction<Stage, StageAttempt, StageRun> newRun;

  StageLifecycle(
      CacheLocations caches,
      SchedulerListener listener,
      BiFunction<Stage, StageAttempt, StageRun> newRun) {
    this.caches = caches;
    this.listener = listener;
    this.newRun = newRun;
  }

  /** Leaves the stage running, or waiting for its input. */
  void submitStage(Stage stage) {
    StagePhase phase = stage.phase();
    if (phase instanceof Running || stage.spec instanceof AwaitedShuffle) {
      return;
    }
    if (stage.hasAllInput(caches)) {
      submitMissingTasks(stage);
    } else if (!(phase instanceof Waiting)) {
      stage.moveTo(new Waiting(phase.run()));
    }
  }

  private void submitMissingTasks(Stage stage) {
    List<StageAttempt.ShuffleInput> inputs = new ArrayList<>();
    for (ShuffleMapStage parent : stage.parents) {
      if (parent.outputs.isComplete()) {
        inputs.add(parent.outputs.snapshot(parent.shuffleId));
      }
    }
    StageAttempt attempt =
        new StageAttempt(
            stage,
            stage.attemptCount++,
            stage.missing().cardinality(),
            stage.jobs.iterator().next().spec,
            inputs,
            caches::holders);
    listener.stageSubmitted(attempt);
    StageRun earlier = stage.phase().run();
    StageRun run = earlier != null ? earlier : newRun.apply(stage, attempt);
    stage.moveTo(new Running(run, attempt));
    run.resume(attempt);
  }

  void submitWaitingChildStages(ShuffleMapStage parent) {
    for (Stage child : parent.children) {
      if (child.phase() instanceof Waiting) {
        submitStage(child);
      }
    }
  }

  /** Ends the stage's attempt, if it has one. Tasks that are running go on. */
  void pause(Stage stage, @Nullable String failure) {
    if (stage.phase() instanceof Running running) {
      stage.moveTo(new Paused(running.run()));
      running.run().tasks.pause();
      listener.stageEnded(running.attempt(), failure);
    }
  }

  /** Ends the stage's attempt and kills its tasks. */
  void stop(Stage stage, @Nullable String failure) {
    pause(stage, failure);
    StageRun run = stage.phase().run();
    if (!(stage.phase() instanceof Idle)) {
      stage.moveTo(new Idle());
    }
    if (run != null) {
      run.tasks.close();
    }
  }
}
