package dev.heddle.executor.task;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.protocol.message.Link;
import dev.heddle.protocol.wire.ExecutorMessage;
import dev.heddle.protocol.wire.TaskReport;
import dev.heddle.protocol.wire.TaskReport.Status;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(30)
class TaskPoolTest implements Link<ExecutorMessage> {
  private final BlockingQueue<TaskReport> reports = new LinkedBlockingQueue<>();
  private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
  private final TaskPool<Waiting> pool = new TaskPool<>(1, this, timer);

  /** Runs until it is let go, and leaves its thread interrupted if it was. */
  private record Waiting(long taskId, CountDownLatch started, CountDownLatch finish)
      implements TaskPool.Work {
    Waiting(long taskId) {
      this(taskId, new CountDownLatch(1), new CountDownLatch(1));
    }

    @Override
    public TaskReport run() {
      TaskReport.Builder report = TaskReport.newBuilder().setTaskId(taskId);
      started.countDown();
      try {
        finish.await();
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        report.setStatus(Status.KILLED);
      }
      return report.build();
    }

    @Override
    public boolean kill() {
      return true;
    }
  }

  @Override
  public void send(ExecutorMessage message) {
    reports.addAll(message.getReportsList());
  }

  @Override
  public void close(boolean orderly, String reason) {}

  @AfterEach
  void stop() throws InterruptedException {
    pool.close();
    timer.shutdownNow();
  }

  private void expect(long taskId, Status status) throws InterruptedException {
    assertThat(reports.take())
        .returns(taskId, TaskReport::getTaskId)
        .returns(status, TaskReport::getStatus);
  }

  @Test
  void aReportDoesNotWaitForTheLongTaskBehindIt() throws InterruptedException {
    Waiting first = new Waiting(1);
    pool.launch(List.of(first, new Waiting(2)));
    first.finish().countDown();
    expect(1, Status.SUCCEEDED);
  }

  @Test
  void givesBackOnlyTasksThatHaveNotStarted() throws InterruptedException {
    Waiting first = new Waiting(1);
    pool.launch(List.of(first, new Waiting(2)));
    pool.takeBack(List.of(1L, 2L));
    expect(2, Status.KILLED);
    first.finish().countDown();
    expect(1, Status.SUCCEEDED);
  }

  @Test
  void anInterruptDoesNotReachTheNextTask() throws InterruptedException {
    Waiting first = new Waiting(1);
    Waiting second = new Waiting(2);
    second.finish().countDown();
    pool.launch(List.of(first, second));
    first.started().await();
    pool.kill(List.of(1L));
    expect(1, Status.KILLED);
    expect(2, Status.SUCCEEDED);
  }
}
