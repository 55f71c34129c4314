package dev.heddle.master.monitoring.web;

import dev.heddle.bootstrap.settings.MonitoringSettings;
import dev.heddle.bootstrap.settings.SecuritySettings;
import dev.heddle.bootstrap.settings.Settings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.conf.HAUtil;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/**
 * YARN's web proxy, which vouches for its users.
 *
 * @param address where it shows this application, ending in a slash
 * @param hosts from which it calls
 * @param viewers the users who may see the application; {@code *} is everyone
 */
public record WebProxy(String address, List<String> hosts, Set<String> viewers) {
  private static final String USER_COOKIE = "proxy-user=";

  /** The proxy of a cluster: a server of its own, or else part of each ResourceManager. */
  public static WebProxy of(Configuration configuration, String applicationId, Settings settings)
      throws IOException {
    boolean https = YarnConfiguration.useHttps(configuration);
    String key =
        https ? YarnConfiguration.RM_WEBAPP_HTTPS_ADDRESS : YarnConfiguration.RM_WEBAPP_ADDRESS;
    List<String> addresses =
        new ArrayList<>(configuration.getTrimmedStringCollection(YarnConfiguration.PROXY_ADDRESS));
    if (addresses.isEmpty() && HAUtil.isHAEnabled(configuration)) {
      int port =
          https
              ? YarnConfiguration.DEFAULT_RM_WEBAPP_HTTPS_PORT
              : YarnConfiguration.DEFAULT_RM_WEBAPP_PORT;
      for (String id : HAUtil.getRMHAIds(configuration)) {
        String host = configuration.getTrimmed(HAUtil.addSuffix(YarnConfiguration.RM_HOSTNAME, id));
        addresses.add(configuration.getTrimmed(HAUtil.addSuffix(key, id), host + ":" + port));
      }
    }
    if (addresses.isEmpty()) {
      addresses.add(configuration.getTrimmed(key));
    }
    Set<String> viewers = new HashSet<>(settings.get(MonitoringSettings.VIEWERS));
    viewers.addAll(settings.get(SecuritySettings.ADMINISTRATORS));
    viewers.add(UserGroupInformation.getCurrentUser().getShortUserName());
    return new WebProxy(
        (https ? "https://" : "http://") + addresses.get(0) + "/proxy/" + applicationId + "/",
        addresses.stream().map(address -> address.replaceFirst(":\\d+$", "")).toList(),
        viewers);
  }

  /** Whether the caller is the proxy, and names a user who may look. */
  boolean admits(InetAddress caller, List<String> cookies) {
    boolean mayView = viewers.contains("*");
    for (String viewer : viewers) {
      mayView |= cookies.contains(USER_COOKIE + viewer);
    }
    return mayView && hosts.stream().anyMatch(host -> resolvesTo(host, caller));
  }

  private static boolean resolvesTo(String host, InetAddress caller) {
    try {
      return List.of(InetAddress.getAllByName(host)).contains(caller);
    } catch (UnknownHostException e) {
      return false;
    }
  }
}
