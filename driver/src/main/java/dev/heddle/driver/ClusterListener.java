package dev.heddle.driver;

import com.google.protobuf.ByteString;
import dev.heddle.driver.events.Event;
import dev.heddle.driver.events.EventBus;
import dev.heddle.protocol.message.ExecutorIds;
import dev.heddle.scheduler.model.Failure;

/** Turns what the allocator sees into the scheduler's events. */
record ClusterListener(SchedulerLoop loop, Jobs jobs, EventBus bus, DriverBackend backend)
    implements ExecutorAllocator.Listener {
  @Override
  public void executorLaunched(
      int executorId, String host, String driverAddress, String logAddress) {
    bus.post(
        new Event.ExecutorLaunched(
            System.currentTimeMillis(),
            ExecutorIds.name(executorId),
            host,
            driverAddress,
            logAddress));
    bus.flush();
    loop.post(scheduler -> scheduler.executorLaunched(executorId));
  }

  @Override
  public void executorExited(int executorId, String diagnostics, boolean causedByApplication) {
    if (causedByApplication) {
      bus.post(
          new Event.ExecutorFailed(
              System.currentTimeMillis(), ExecutorIds.name(executorId), diagnostics));
    }
    loop.post(scheduler -> scheduler.executorExited(executorId, diagnostics, causedByApplication));
  }

  @Override
  public void executorDraining(int executorId, boolean draining) {
    loop.post(scheduler -> scheduler.executorDraining(executorId, draining));
  }

  @Override
  public void credentialsRenewed(byte[] credentials) {
    loop.post(scheduler -> backend.renewCredentials(ByteString.copyFrom(credentials)));
  }

  @Override
  public void waiting(String explanation) {
    bus.post(new Event.Waiting(System.currentTimeMillis(), explanation));
    bus.flush();
  }

  @Override
  public void applicationFailed(String message) {
    jobs.refuseAll(new Failure(message));
  }
}
