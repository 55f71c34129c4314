package dev.heddle.master.remote;

import dev.heddle.driver.ExecutorAllocator.Listener;
import dev.heddle.protocol.wire.AllocationGrpc;
import dev.heddle.protocol.wire.AllocatorCommand;
import dev.heddle.protocol.wire.AllocatorEvent;
import dev.heddle.protocol.wire.ExecutorExit;
import dev.heddle.protocol.wire.ExecutorLaunch;
import io.grpc.ServerServiceDefinition;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The driver's end of the stream to an {@link AllocatorAgent}. Commands wait until it connects. */
public final class AgentConnection {
  private final List<AllocatorCommand> unsent = new ArrayList<>();
  private @Nullable StreamObserver<AllocatorCommand> agent;
  private volatile boolean stopping;

  public ServerServiceDefinition service(Listener listener) {
    return new AllocationGrpc.AllocationImplBase() {
      @Override
      public StreamObserver<AllocatorEvent> connect(StreamObserver<AllocatorCommand> commands) {
        // Without a handler, a send that races with the agent's death would throw.
        ((ServerCallStreamObserver<AllocatorCommand>) commands).setOnCancelHandler(() -> {});
        attach(commands);
        return new Events(listener);
      }
    }.bindService();
  }

  public synchronized boolean hasCalled() {
    return agent != null;
  }

  /** From now on, the end of the stream is no failure. */
  public void expectEnd() {
    stopping = true;
  }

  public synchronized void send(AllocatorCommand.Builder command) {

    if (agent == null) {
      unsent.add(command.build());
    } else {
      agent.onNext(command.build());
    }
  }

  private synchronized void attach(StreamObserver<AllocatorCommand> commands) {
    agent = commands;
    unsent.forEach(commands::onNext);
    unsent.clear();
  }

  private final class Events implements StreamObserver<AllocatorEvent> {
    private final Listener listener;

    Events(Listener listener) {
      this.listener = listener;
    }

    @Override
    public void onNext(AllocatorEvent event) {
      ExecutorExit exit = event.getExited();
      ExecutorLaunch launch = event.getLaunched();
      switch (event.getEventCase()) {
        case LAUNCHED ->
            listener.executorLaunched(
                launch.getExecutorId(),
                launch.getHost(),
                launch.getDriverAddress(),
                launch.getLogAddress());
        case EXITED ->
            listener.executorExited(
                exit.getExecutorId(), exit.getDiagnostics(), exit.getCausedByApplication());
        case DRAINING_EXECUTOR -> listener.executorDraining(event.getDrainingExecutor(), true);
        case USABLE_EXECUTOR -> listener.executorDraining(event.getUsableExecutor(), false);
        case CREDENTIALS -> listener.credentialsRenewed(event.getCredentials().toByteArray());
        case WAITING -> listener.waiting(event.getWaiting());
        case FAILURE -> listener.applicationFailed(event.getFailure());
        case EVENT_NOT_SET -> throw new IllegalArgumentException("An empty event");
      }
    }

    @Override
    public void onError(Throwable failure) {
      onCompleted();
    }

    @Override
    public void onCompleted() {
      if (!stopping) {
        listener.applicationFailed("The ApplicationMaster was killed, or cannot be reached.");
      }
    }
  }
}
