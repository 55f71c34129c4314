package dev.heddle.monitoring.web;

import dev.heddle.bootstrap.settings.MonitoringSettings;
import dev.heddle.bootstrap.settings.SchedulerSettings;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.driver.launch.WebProxy;
import dev.heddle.driver.text.Owner;
import dev.heddle.monitoring.state.ApplicationState;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Optional;

/** Chooses where a driver's UI listens, and tells the user and YARN. */
public final class Ui {
  /** The YARN application in which a driver runs. */
  public interface Cluster {
    /** Makes this the address that the ResourceManager links to. */
    void track(String address);

    /** Present in cluster mode. */
    Optional<WebProxy> proxy() throws IOException;
  }

  /** A UI that is being served. Its address holds no token. */
  public record Opened(UiServer server, String address) {}

  private Ui() {}

  /**
   * Starts the UI, and tells its link only to the application's owner. A local driver listens on
   * loopback, unless it is given an address.
   */
  public static Opened open(
      ApplicationState state, Optional<? extends Cluster> cluster, Owner owner) throws IOException {
    Settings settings = state.settings;
    Optional<WebProxy> proxy = cluster.isPresent() ? cluster.get().proxy() : Optional.empty();
    String bound = SchedulerSettings.driverBinding(settings).orElse(null);
    InetAddress address =
        bound != null
            ? InetAddress.getByName(bound)
            : cluster.isPresent()
                ? new InetSocketAddress(0).getAddress()
                : InetAddress.getLoopbackAddress();
    int port =
        proxy.isPresent() && !settings.contains(MonitoringSettings.UI_PORT)
            ? 0
            : settings.get(MonitoringSettings.UI_PORT);
    String host =
        address.isAnyLocalAddress()
            ? ownName(settings, proxy.isPresent())
            : address.getHostAddress();
    UiServer server =
        new UiServer(
            state,
            new InetSocketAddress(address, port),
            settings.get(SchedulerSettings.PORT_RETRIES),
            proxy);
    String direct =
        "http://" + (host.contains(":") ? "[" + host + "]" : host) + ":" + server.port();
    if (cluster.isPresent()) {
      cluster.get().track(direct);
    }
    String link = proxy.isPresent() ? proxy.get().address() : direct;
    owner.confide("UI: " + link + (proxy.isPresent() ? "" : "/") + server.fragment());
    return new Opened(server, link);
  }

  private static String ownName(Settings settings, boolean inContainer) throws IOException {
    String given =
        inContainer
            ? System.getenv("NM_HOST")
            : settings.find(SchedulerSettings.DRIVER_HOST).orElse(null);
    return given != null ? given : InetAddress.getLocalHost().getCanonicalHostName();
  }
}
