package dev.heddle.driver;

import dev.heddle.driver.text.RootCause;
import dev.heddle.driver.text.Terminal;
import dev.heddle.protocol.message.ExecutorIds;
import dev.heddle.protocol.message.Link;
import dev.heddle.protocol.wire.Answer;
import dev.heddle.protocol.wire.CachedBlock;
import dev.heddle.protocol.wire.DriverMessage;
import dev.heddle.protocol.wire.ExecutorMessage;
import dev.heddle.protocol.wire.Moved;
import dev.heddle.protocol.wire.Question;
import dev.heddle.protocol.wire.Registration;
import dev.heddle.protocol.wire.TaskReport;
import dev.heddle.scheduler.machine.Scheduler;
import dev.heddle.scheduler.model.CachedPartitionId;
import dev.heddle.scheduler.model.Failure;
import dev.heddle.scheduler.model.TaskExit;
import dev.heddle.scheduler.model.TaskView;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;

/** Turns what executors say into the scheduler's events. */
final class DriverEndpoint {
  /**
   * What every executor is like.
   *
   * @param onHost told the host of each new executor
   */
  record Terms(Supplier<DriverMessage> welcome, int cores, Consumer<String> onHost) {}

  private final SchedulerLoop loop;
  private final DriverBackend backend;
  private final Progress progress;
  private final Jobs jobs;
  private final KeyJudge judge;
  private final Terms terms;
  private final BitSet registered = new BitSet();

  DriverEndpoint(
      SchedulerLoop loop,
      DriverBackend backend,
      Progress progress,
      Jobs jobs,
      KeyJudge judge,
      Terms terms) {
    this.loop = loop;
    this.backend = backend;
    this.progress = progress;
    this.jobs = jobs;
    this.judge = judge;
    this.terms = terms;
  }

  /** Returns what receives the messages of a new executor, on any thread. */
  Link<ExecutorMessage> accept(Link<DriverMessage> toExecutor) {
    return new Session(toExecutor);
  }

  /** The conversation with one executor. Its state belongs to the scheduler's thread. */
  private final class Session implements Link<ExecutorMessage> {
    private static final int UNREGISTERED = -1;

    private final Link<DriverMessage> toExecutor;
    private int id = UNREGISTERED;
    private String host = "";

    Session(Link<DriverMessage> toExecutor) {
      this.toExecutor = toExecutor;
    }

    @Override
    public void send(ExecutorMessage message) {
      loop.post(scheduler -> handle(message, scheduler));
    }

    @Override
    public void close(boolean orderly, String reason) {
      loop.post(
          scheduler -> {
            if (backend.isConnected(id) && jobs.refusal() == null) {
              LoggerFactory.getLogger(Driver.class)
                  .warn("Lost executor {} on {}. {}", id, host, reason);
              scheduler.executorDisconnected(id, reason);
            }
          });
    }

    private void handle(ExecutorMessage message, Scheduler scheduler) {
      if (backend.isConnected(id)) {
        scheduler.heardFrom(id);
        if (message.hasPage()) {
          progress
              .results()
              .addPage(message.getPage().getTaskId(), message.getPage().getData(), scheduler);
        }
        if (message.hasSurvey()) {
          backend.surveyed(id, message.getSurvey());
        }
        if (message.hasReferral()) {
          backend.refer(id, message.getReferral());
        }
        if (message.hasReplica()) {
          progress.replicas().copied(id, message.getReplica(), scheduler);
        }
        if (message.hasMoved()) {
          moved(id, message.getMoved(), scheduler);
        }
        for (TaskReport report : message.getReportsList()) {
          statusUpdate(report, scheduler);
        }
        for (Question question : message.getQuestionsList()) {
          answer(id, question, scheduler);
        }
      } else if (message.hasRegistration()) {
        register(message.getRegistration());
      } else if (message.hasReady() && id != UNREGISTERED) {
        backend.add(new ExecutorConnection(id, host, message.getReady().getAddress(), toExecutor));
        progress.executorAdded(id, host, terms.cores());
        scheduler.executorAdded(id, host);
        progress.replicas().executorAdded(id, host);
        terms.onHost().accept(host);
      }
    }

    private void register(Registration registration) {
      int claimed = registration.getExecutorId();
      if (claimed < 0 || registered.get(claimed)) {
        toExecutor.close(false, "The executor id " + claimed + " is taken or invalid");
        return;
      }
      registered.set(claimed);
      id = claimed;
      host = registration.getHost();
      toExecutor.send(terms.welcome().get());
    }
  }

  private static void moved(int target, Moved reply, Scheduler scheduler) {
    boolean copied = reply.getFailure().isEmpty();
    if (!copied) {
      LoggerFactory.getLogger(Driver.class)
          .warn(
              "Executor {} could not take over shuffle output from executor {}, whose node is draining: {}",
              target,
              reply.getSource(),
              Terminal.plain(reply.getFailure()));
    }
    scheduler.outputMoved(reply.getSource(), target, copied);
  }

  private void answer(int executorId, Question question, Scheduler scheduler) {
    TaskView task = scheduler.tasks().findTask(question.getTaskId());
    Question.Kind kind = question.getKind();
    boolean replaceable = kind == Question.Kind.REPLACEABLE_COMMIT;
    boolean granted;
    if (kind == Question.Kind.KEYS) {
      judge.judge(
          question,
          registered.cardinality() > 1,
          verdict -> loop.post(later -> backend.answer(executorId, verdict)));
      return;
    } else if (kind == Question.Kind.REPLICATE) {
      progress.replicas().request(executorId, question);
      return;
    } else if (kind == Question.Kind.RESULT) {
      granted = progress.results().admit(question.getTaskId(), question.getBytes(), scheduler);
    } else if (task == null || replaceable || kind == Question.Kind.COMMIT) {
      granted = scheduler.dag().canCommit(question.getTaskId(), replaceable);
    } else {
      progress.barriers().answer(task, question);
      return;
    }
    Answer.Builder answer = Answer.newBuilder().setTaskId(question.getTaskId());
    if (!granted) {
      answer.setRefusal("The driver no longer needs this attempt");
    }
    backend.answer(executorId, answer.build());
  }

  private void statusUpdate(TaskReport report, Scheduler scheduler) {
    TaskView task = scheduler.tasks().findTask(report.getTaskId());
    if (task != null) {
      TaskUpdates updates = progress.taskReported(task, report);
      if (report.getStatus() != TaskReport.Status.SUCCEEDED) {
        // A failed task's report holds only the accumulators that count failed tasks.
        jobs.deliverFailed(task, updates);
      }
      scheduler.tasks().statusUpdate(task.id(), outcome(task, report, updates, scheduler));
      progress.results().forget(task.id());
    }
  }

  private TaskExit outcome(
      TaskView task, TaskReport report, TaskUpdates updates, Scheduler scheduler) {
    return switch (report.getStatus()) {
      case SUCCEEDED -> success(task, report, updates, scheduler);
      case FAILED, FAILED_FOR_GOOD, DISK_FAILED, UNRECOGNIZED -> failure(task, report);
      case FETCH_FAILED -> fetchFailure(task, report);
      case CACHE_MISSED -> new TaskExit.CacheMissed();
      case KILLED, COMMIT_DENIED -> new TaskExit.Withdrawn();
    };
  }

  private TaskExit success(
      TaskView task, TaskReport report, TaskUpdates updates, Scheduler scheduler) {
    List<TaskExit.Cached> cached = new ArrayList<>();
    for (CachedBlock block : report.getCachedList()) {
      CachedPartitionId partition =
          new CachedPartitionId(block.getDatasetId(), block.getPartition());
      cached.add(new TaskExit.Cached(partition, block.getBytes()));
      progress.garbage().stored(block.getBytes());
    }

    List<byte[]> result =
        DriverBackend.plan(task.stageAttempt()).writesShuffle()
            ? null
            : progress.results().take(report, scheduler);
    progress.garbage().stored(result == null ? report.getOutputBytes() : 0);
    return new TaskExit.Succeeded(
        report.getDurationNanos(),
        report.getOutputBytes(),
        report.getChecksum(),
        result == null && !report.getValue().isEmpty()
            ? new ReportedSizes(report.getValue().toByteArray())
            : null,
        cached,
        result == null && updates.isEmpty() ? null : () -> jobs.deliver(task, result, updates));
  }

  private static TaskExit fetchFailure(TaskView task, TaskReport report) {
    LoggerFactory.getLogger(Driver.class)
        .warn(
            "Lost {}: {}",
            task.describe(),
            Terminal.plain(RootCause.of(report.getFailure()).exception()));
    return new TaskExit.FetchFailed(report.getUnreachableExecutor(), report.getFailure());
  }

  private static TaskExit failure(TaskView task, TaskReport report) {
    // Monitoring tells the user, once for each stage.
    LoggerFactory.getLogger(Driver.class)
        .info("Lost {}: {}", task.describe(), Terminal.plain(report.getFailure()));
    byte[] cause = report.getValue().isEmpty() ? null : report.getValue().toByteArray();
    Failure failure = new Failure(report.getFailure(), cause);
    if (report.getStatus() == TaskReport.Status.DISK_FAILED
        && task.executorId() != ExecutorIds.DRIVER) {
      return new TaskExit.DiskFailed(failure);
    }
    return new TaskExit.Failed(failure, report.getStatus() != TaskReport.Status.FAILED_FOR_GOOD);
  }
}
