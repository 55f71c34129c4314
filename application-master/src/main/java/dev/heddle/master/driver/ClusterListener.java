package dev.heddle.master.driver;

import dev.heddle.scheduler.model.Failure;

/** Turns what the allocator sees into the scheduler's events. */
record ClusterListener(SchedulerLoop loop, Jobs jobs) implements ExecutorAllocator.Listener {
  @Override
  public void executorExited(int executorId, String diagnostics, boolean causedByApplication) {
    loop.post(scheduler -> scheduler.executorExited(executorId, diagnostics, causedByApplication));
  }

  @Override
  public void hostDraining(String host, boolean draining) {
    loop.post(scheduler -> scheduler.hostDraining(host, draining));
  }

  @Override
  public void applicationFailed(String message) {
    jobs.refuseAll(new Failure(message));
  }
}
