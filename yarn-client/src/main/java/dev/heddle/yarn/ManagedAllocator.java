package dev.heddle.yarn;

import com.google.protobuf.ByteString;
import dev.heddle.bootstrap.loading.UserProgram;
import dev.heddle.bootstrap.settings.JvmSettings;
import dev.heddle.bootstrap.settings.ResourceSettings;
import dev.heddle.bootstrap.settings.SchedulerSettings;
import dev.heddle.bootstrap.settings.SecuritySettings;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.bootstrap.settings.YarnSettings;
import dev.heddle.driver.ExecutorAllocator;
import dev.heddle.driver.files.Resource;
import dev.heddle.driver.launch.Launch;
import dev.heddle.executor.process.ContainerCredentials;
import dev.heddle.master.remote.AgentConnection;
import dev.heddle.master.remote.AllocatorAgent;
import dev.heddle.master.security.Login;
import dev.heddle.master.security.TokenRenewal;
import dev.heddle.master.yarn.ContainerSize;
import dev.heddle.master.yarn.YarnAllocator;
import dev.heddle.protocol.security.ApplicationSecret;
import dev.heddle.protocol.transport.Transport;
import dev.heddle.protocol.wire.AllocatorCommand;
import dev.heddle.protocol.wire.Hosts;
import dev.heddle.protocol.wire.TasksByHost;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.jspecify.annotations.Nullable;

/**
 * Client mode under Kerberos, or for a machine that cannot reach the nodes: an {@link
 * AllocatorAgent} runs as a cluster-mode program and calls this driver.
 */
final class ManagedAllocator implements ExecutorAllocator {
  private final Settings settings;
  private final List<Resource> resources;
  private final Client client;
  private final byte[] secret;
  private final AgentConnection agent = new AgentConnection();
  private final Transport transport = new Transport("allocator-connection");
  private final ClientModeExit exit;
  private volatile @Nullable ClusterSubmission submission;

  ManagedAllocator(
      Launch launch, Settings settings, List<Resource> resources, Configuration configuration)
      throws IOException {
    this.settings = settings;
    this.resources = resources;
    this.exit = new ClientModeExit(launch, this::end);
    this.client = new Client(settings, configuration);
    this.secret = YarnAllocator.newSecret(settings, configuration);
  }

  @Override
  public byte[] secret() {
    return secret.clone();
  }

  @Override
  public void start(CompletableFuture<String> driverAddress, Listener listener) {
    try {
      String driver = driverAddress.join();
      String address = driver.substring(0, driver.lastIndexOf(':') + 1) + listen(listener);
      Credentials credentials = ClusterSubmission.tokens(client, settings, resources);
      credentials.addSecretKey(ContainerCredentials.SECRET, secret);
      UserProgram program =
          new UserProgram(AllocatorAgent.class.getName(), List.of(address, driver));
      ClusterSubmission submitted =
          ClusterSubmission.submit(client, program, agentSettings(), resources, credentials);
      submission = submitted;
      exit.arm();
      ApplicationReport report = client.await(submitted.id(), running -> agent.hasCalled());
      if (!agent.hasCalled()) {
        throw new IOException(
            "The ApplicationMaster did not reach " + address + ". " + report.getDiagnostics());
      }
      if (Login.hasKeytab(settings)) {
        renewTokens();
      }
    } catch (IOException e) {
      stop(FinalStatus.FAILED, String.valueOf(e.getMessage()));
      throw new UncheckedIOException(e.getMessage(), e);
    } catch (RuntimeException e) {
      stop(FinalStatus.FAILED, e.toString());
      throw e;
    }
  }

  private void renewTokens() {
    TokenRenewal.start(settings, client.configuration());
    TokenRenewal.subscribe(
        tokens ->
            agent.send(
                AllocatorCommand.newBuilder()
                    .setCredentials(ByteString.copyFrom(ContainerCredentials.toBytes(tokens)))));
  }

  /** Listens where the driver does; with a fixed port, on the next free one. */
  private int listen(Listener listener) throws IOException {
    String host = SchedulerSettings.driverBinding(settings).orElse(null);
    Transport.Binding binding =
        new Transport.Binding(
            host,
            settings.get(SchedulerSettings.DRIVER_PORT),
            settings.get(SchedulerSettings.PORT_RETRIES) + 1);
    return transport.serve(binding, new ApplicationSecret(secret), agent.service(listener));
  }

  /** The agent's container is sized and started as a cluster-mode driver's would be. */
  private Settings agentSettings() {
    long heap = settings.get(YarnSettings.MASTER_MEMORY);
    return settings
        .with(ResourceSettings.DRIVER_MEMORY, Long.toString(heap))
        .with(ResourceSettings.DRIVER_OVERHEAD, Long.toString(ContainerSize.MINIMUM_OVERHEAD))
        .with(ResourceSettings.DRIVER_CORES, "1")
        .with(JvmSettings.DRIVER_DEFAULT_OPTIONS, "")
        .with(
            JvmSettings.DRIVER_OPTIONS,
            settings.asMap().getOrDefault(YarnSettings.MASTER_OPTIONS.key(), ""))
        .with(JvmSettings.DRIVER_CLASS_PATH, settings.get(JvmSettings.EXECUTOR_CLASS_PATH))
        .with(JvmSettings.DRIVER_LIBRARY_PATH, settings.get(JvmSettings.EXECUTOR_LIBRARY_PATH))
        .with(SecuritySettings.PRINCIPAL, "")
        .with(SecuritySettings.KEYTAB, "")
        .with(YarnSettings.MAX_ATTEMPTS, "1");
  }

  @Override
  public String applicationId() {
    return Objects.requireNonNull(submission).id().toString();
  }

  @Override
  public Optional<String> attemptId() {
    return Optional.empty();
  }

  @Override
  public void setTarget(int executors) {
    agent.send(AllocatorCommand.newBuilder().setTarget(executors));
  }

  @Override
  public void release(int executorId) {
    agent.send(AllocatorCommand.newBuilder().setRelease(executorId));
  }

  @Override
  public void avoidHosts(Set<String> hosts) {
    agent.send(AllocatorCommand.newBuilder().setAvoid(Hosts.newBuilder().addAllNames(hosts)));
  }

  @Override
  public void preferHosts(Map<String, Integer> tasksByHost) {
    agent.send(
        AllocatorCommand.newBuilder().setPrefer(TasksByHost.newBuilder().putAllTasks(tasksByHost)));
  }

  @Override
  public void registered(int executorId) {
    agent.send(AllocatorCommand.newBuilder().setRegistered(executorId));
  }

  @Override
  public void track(String address) {
    agent.send(AllocatorCommand.newBuilder().setTrack(address));
  }

  @Override
  public void stop(FinalStatus status, String diagnostics) {
    exit.end(status, diagnostics);
  }

  private void end(ClientModeExit.Verdict verdict) throws IOException {
    try (transport;
        client) {
      ClusterSubmission submitted = submission;
      if (submitted == null) {
        return;
      }
      TokenRenewal.subscribe(unwanted -> {});
      agent.expectEnd();
      if (verdict.killed()) {
        submitted.kill();
      } else {
        String failure = verdict.succeeded() ? "" : "failed: " + verdict.diagnostics();
        agent.send(AllocatorCommand.newBuilder().setStop(failure));
        submitted.awaitEnd(report -> {});
      }
    }
  }
}
