package dev.heddle.master.yarn;

import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.bootstrap.settings.YarnSettings;
import dev.heddle.driver.text.Terminal;
import java.io.IOException;
import java.lang.reflect.UndeclaredThrowableException;
import java.security.PrivilegedExceptionAction;
import java.util.TimerTask;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.token.SecretManager.InvalidToken;
import org.apache.hadoop.yarn.api.protocolrecords.AllocateResponse;
import org.apache.hadoop.yarn.api.records.ApplicationAttemptId;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.client.api.AMRMClient;
import org.apache.hadoop.yarn.client.api.AMRMClient.ContainerRequest;
import org.apache.hadoop.yarn.client.api.NMTokenCache;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.exceptions.ApplicationAttemptNotFoundException;
import org.apache.hadoop.yarn.exceptions.InvalidResourceRequestException;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** An application attempt's calls to the ResourceManager, made as the holder of its token. */
public final class ResourceManagerLink {
  /** YARN keeps only the end of longer diagnostics, which would lose the headline. */
  private static final int MAXIMUM_DIAGNOSTICS = 32 << 10;

  private final UserGroupInformation tokenHolder;
  private final ApplicationAttemptId attempt;
  private final Settings settings;
  private String host = "";
  private int port = -1;
  private @Nullable String unsentAddress;
  private volatile boolean unregistered;
  private final AMRMClient<ContainerRequest> client = AMRMClient.createAMRMClient();

  public ResourceManagerLink(
      Configuration configuration,
      UserGroupInformation tokenHolder,
      ApplicationAttemptId attempt,
      Settings settings)
      throws IOException {
    this.attempt = attempt;
    this.settings = settings;
    this.tokenHolder = tokenHolder;
    client.setNMTokenCache(new NMTokenCache());
    client.init(configuration);
    call(
        () -> {
          client.start();
          return client;
        });
  }

  /** Sets where the submitter finds the ApplicationMaster. Call it before {@link #register}. */
  void announce(String ownHost, int ownPort) {
    host = ownHost;
    port = ownPort;
  }

  /** Returns the largest container that the application's queue grants. */
  Resource register() throws IOException {
    return watched(() -> client.registerApplicationMaster(host, port, ""), Terminal::say)
        .getMaximumResourceCapability();
  }

  /** Where asks, releases and unwanted hosts are noted for the next {@link #allocate}. */
  AMRMClient<ContainerRequest> requests() {
    return client;
  }

  /** Makes this the address of the application's web page, from the next {@link #allocate} on. */
  void track(String address) {
    unsentAddress = address;
  }

  /**
   * Sends a heartbeat, and retries a failed one after an interval. No request may be added in
   * between: if only the answer was lost, the ResourceManager resends it and ignores the retry's
   * contents.
   *
   * @param voice told, on another thread, if the answer is slow to come
   */
  AllocateResponse allocate(Consumer<String> voice) throws IOException, InterruptedException {
    for (int tries = 1; ; tries++) {
      try {
        // Set it on every try: of a failed call, YARN's client forgets only the address.
        if (unsentAddress != null) {
          client.updateTrackingUrl(unsentAddress);
        }
        AllocateResponse response = watched(() -> client.allocate(0), voice);
        unsentAddress = null;
        return response;
      } catch (IOException | RuntimeException e) {
        if (unregistered
            || isRefusal(e)
            || tries >= settings.get(YarnSettings.MAX_FAILED_HEARTBEATS)) {
          throw e;
        }
        LoggerFactory.getLogger(ResourceManagerLink.class)
            .warn("A call to the ResourceManager failed, and will be repeated: {}", e.toString());
        Thread.sleep(settings.get(YarnSettings.HEARTBEAT_INTERVAL).toMillis());
      }
    }
  }

  /** Whether a retry is useless: the attempt is over, or it asked for what it may not have. */
  private static boolean isRefusal(Exception failure) {
    return failure instanceof InvalidToken
        || failure.getCause() instanceof ApplicationAttemptNotFoundException
        || failure.getCause() instanceof InvalidResourceRequestException;
  }

  /** Ends the application for good: YARN kills its containers and does not retry it. */
  void unregister(FinalApplicationStatus status, String diagnostics) throws IOException {
    unregistered = true;
    String head = diagnostics.substring(0, Math.min(diagnostics.length(), MAXIMUM_DIAGNOSTICS));
    try {
      client.unregisterApplicationMaster(
          status, head, HistoryLink.of(attempt, settings, client.getConfig()));
    } catch (YarnException e) {
      throw new IOException(e);
    } finally {
      client.stop();
    }
  }

  private <T> T watched(PrivilegedExceptionAction<T> action, Consumer<String> voice)
      throws IOException {
    TimerTask notice =
        Waits.watchCall(client.getConfig(), YarnConfiguration.RM_SCHEDULER_ADDRESS, voice);
    try {
      return call(action);
    } finally {
      notice.cancel();
    }
  }

  private <T> T call(PrivilegedExceptionAction<T> action) throws IOException {
    try {
      return tokenHolder.doAs(action);
    } catch (UndeclaredThrowableException e) {
      throw new IOException(e.getUndeclaredThrowable().getMessage(), e.getUndeclaredThrowable());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException(e);
    }
  }
}
