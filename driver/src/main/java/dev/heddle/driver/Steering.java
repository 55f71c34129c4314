package dev.heddle.driver;

import dev.heddle.protocol.wire.KillOrder;
import dev.heddle.scheduler.machine.Scheduler;
import dev.heddle.scheduler.model.Claimant;
import dev.heddle.scheduler.model.TaskView;
import dev.heddle.types.language.Unchecked;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** What a program may ask of the scheduler and the executors. Each call waits for its answer. */
public final class Steering {
  private static final int SCHEDULER_SECONDS = 60;
  private static final int SURVEY_SECONDS = 10;

  private final SchedulerLoop loop;
  private final DriverBackend backend;
  private final IntConsumer onNewTarget;

  Steering(SchedulerLoop loop, DriverBackend backend, IntConsumer onNewTarget) {
    this.loop = loop;
    this.backend = backend;
    this.onNewTarget = onNewTarget;
  }

  /** Changes how many executors are wanted. A lower number stops none. */
  public void changeTarget(IntUnaryOperator change) {
    onNewTarget.accept(
        ask(
            scheduler -> {
              scheduler.setExecutorTarget(change.applyAsInt(scheduler.executorTarget()));
              return scheduler.executorTarget();
            }));
  }

  /** Ends an executor, which is not replaced. Returns false if no such executor runs. */
  public boolean dismissExecutor(int executorId) {
    return ask(
        scheduler -> {
          boolean found = scheduler.dismissExecutor(executorId, "Executor killed by driver.");
          if (found) {
            onNewTarget.accept(scheduler.executorTarget());
          }
          return found;
        });
  }

  /** Kills an attempt, whose task reruns and does not count as failed. False if it has ended. */
  public boolean killTask(long taskId, boolean interrupt, String reason) {
    KillOrder order =
        KillOrder.newBuilder().setTaskId(taskId).setInterrupt(interrupt).setReason(reason).build();
    return ask(
        scheduler -> {
          TaskView task = scheduler.tasks().findTask(taskId);
          if (task != null) {
            backend.kill(task.executorId(), order);
          }
          return task != null;
        });
  }

  public List<Claimant> claimants() {
    return ask(scheduler -> scheduler.tasks().claimants());
  }

  /** What each executor has cached. One that is lost meanwhile, or stays silent, is left out. */
  public List<ExecutorStorage> storage() {
    List<CompletableFuture<@Nullable ExecutorStorage>> replies = ask(scheduler -> backend.survey());
    replies.forEach(reply -> reply.completeOnTimeout(null, SURVEY_SECONDS, TimeUnit.SECONDS));
    List<ExecutorStorage> executors = new ArrayList<>();
    for (CompletableFuture<@Nullable ExecutorStorage> reply : replies) {
      ExecutorStorage executor = reply.join();
      if (executor != null) {
        executors.add(executor);
      }
    }
    return executors;
  }

  private <T> T ask(Function<Scheduler, T> question) {
    CompletableFuture<T> answer = new CompletableFuture<>();
    loop.post(scheduler -> answer.complete(question.apply(scheduler)));
    try {
      return answer.get(SCHEDULER_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      throw Unchecked.rethrow(e);
    } catch (ExecutionException | TimeoutException e) {
      throw new IllegalStateException("The scheduler has stopped.", e);
    }
  }
}
