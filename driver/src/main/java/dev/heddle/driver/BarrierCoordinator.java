package dev.heddle.driver;

import dev.heddle.protocol.wire.Answer;
import dev.heddle.protocol.wire.Question;
import dev.heddle.scheduler.model.StageAttempt;
import dev.heddle.scheduler.model.TaskView;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Answers the tasks of barrier stages when they meet. Once one task has left, no meeting can
 * complete, so the others are refused and do not wait. Only the scheduler's thread uses it.
 */
final class BarrierCoordinator {
  /** The tasks of one stage attempt. */
  private static final class Gang {
    final StageAttempt attempt;
    final String[] addresses;
    final String[] messages;
    final List<TaskView> waiting = new ArrayList<>();
    Question.Kind meeting = Question.Kind.BARRIER;
    @Nullable String broken;

    /** Completes if the current meeting times out, and is cancelled when the meeting ends. */
    CompletableFuture<Boolean> overdue = new CompletableFuture<>();

    Gang(StageAttempt attempt) {
      this.attempt = attempt;
      this.addresses = new String[attempt.taskCount()];
      this.messages = new String[attempt.taskCount()];
    }
  }

  private final DriverBackend backend;
  private final SchedulerLoop loop;
  private final long timeoutMillis;
  private final Map<Long, Gang> gangOfTask = new HashMap<>();

  /** The gang whose tasks are starting. They start together, so one field is enough. */
  private @Nullable Gang starting;

  BarrierCoordinator(DriverBackend backend, SchedulerLoop loop, Duration timeout) {
    this.backend = backend;
    this.loop = loop;
    this.timeoutMillis = TimeUnit.MILLISECONDS.convert(timeout);
  }

  void taskStarted(TaskView task) {
    if (task.stageAttempt().stage().spec().barrier()) {
      if (starting == null || starting.attempt != task.stageAttempt()) {
        starting = new Gang(task.stageAttempt());
      }
      starting.addresses[task.index()] = backend.addressOf(task.executorId());
      gangOfTask.put(task.id(), starting);
    }
  }

  /** Breaks the task's gang. Does nothing for a task that is not in a barrier stage. */
  void taskLeft(TaskView task, boolean succeeded) {
    Gang gang = gangOfTask.isEmpty() ? null : gangOfTask.remove(task.id());
    if (gang != null) {
      starting = null;
      String reason =
          succeeded
              ? " has finished. Every task must call barrier() and allGather() equally often."
              : " is gone, so the stage starts over.";
      refuse(gang, "The barrier cannot be passed: the task of partition " + task.index() + reason);
    }
  }

  void answer(TaskView task, Question question) {
    Gang gang = gangOfTask.get(task.id());
    if (gang == null) {
      send(task, Answer.newBuilder().setRefusal("This task is not part of a barrier stage"));
    } else if (question.getKind() == Question.Kind.ADDRESSES) {
      send(task, Answer.newBuilder().addAllValues(Arrays.asList(gang.addresses)));
    } else {
      meet(gang, task, question);
    }
  }

  private void meet(Gang gang, TaskView task, Question question) {
    boolean mixed = !gang.waiting.isEmpty() && gang.meeting != question.getKind();
    gang.meeting = question.getKind();
    gang.messages[task.index()] = question.getMessage();
    gang.waiting.add(task);
    if (mixed || gang.broken != null) {
      refuse(gang, "Some tasks called barrier() where others called allGather()");
    } else if (gang.waiting.size() == gang.messages.length) {
      Answer.Builder answer = Answer.newBuilder();
      if (gang.meeting == Question.Kind.ALL_GATHER) {
        answer.addAllValues(Arrays.asList(gang.messages));
      }
      release(gang, answer);
    } else if (gang.waiting.size() == 1) {
      startClock(gang);
    }
  }

  private void startClock(Gang gang) {
    CompletableFuture<Boolean> overdue = new CompletableFuture<>();
    gang.overdue = overdue;
    overdue
        .completeOnTimeout(true, timeoutMillis, TimeUnit.MILLISECONDS)
        .thenRun(() -> loop.post(scheduler -> giveUp(gang, overdue)));
  }

  private void giveUp(Gang gang, CompletableFuture<Boolean> overdue) {
    if (gang.overdue.equals(overdue) && !gang.waiting.isEmpty()) {
      refuse(
          gang,
          "Only %d of %d tasks reached the barrier within %d ms (spark.barrier.sync.timeout)."
              .formatted(gang.waiting.size(), gang.messages.length, timeoutMillis));
    }
  }

  /** Refuses the waiting tasks, always with the first reason that was given. */
  private void refuse(Gang gang, String reason) {
    String first = Objects.requireNonNullElse(gang.broken, reason);
    gang.broken = first;
    release(gang, Answer.newBuilder().setRefusal(first));
  }

  private void release(Gang gang, Answer.Builder answer) {
    gang.waiting.forEach(task -> send(task, answer));
    gang.waiting.clear();
    gang.overdue.cancel(false);
  }

  private void send(TaskView task, Answer.Builder answer) {
    backend.answer(task.executorId(), answer.setTaskId(task.id()).build());
  }
}
