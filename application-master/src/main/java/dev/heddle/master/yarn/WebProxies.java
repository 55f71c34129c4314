package dev.heddle.master.yarn;

import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.driver.launch.WebProxy;
import java.io.IOException;
import java.net.Proxy;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.net.NetUtils;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.records.ApplicationAccessType;
import org.apache.hadoop.yarn.conf.HAUtil;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/** Finds YARN's web proxy in a cluster's configuration. */
final class WebProxies {
  private static final int CONNECT_MILLIS = 1000;

  private WebProxies() {}

  /** The proxy of a cluster: a server of its own, or else part of each ResourceManager. */
  static WebProxy of(Configuration configuration, String applicationId, Settings settings)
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
    return new WebProxy(
        (https ? "https://" : "http://")
            + firstThatIsUp(addresses)
            + "/proxy/"
            + applicationId
            + "/",
        addresses.stream().map(address -> address.replaceFirst(":\\d+$", "")).toList(),
        UserGroupInformation.getCurrentUser().getShortUserName(),
        Objects.requireNonNull(AccessLists.of(settings).get(ApplicationAccessType.VIEW_APP)));
  }

  /** Picks an address that answers. A standby ResourceManager redirects, but a dead one cannot. */
  private static String firstThatIsUp(List<String> addresses) {
    for (String address : addresses.size() == 1 ? List.<String>of() : addresses) {
      try (Socket socket = new Socket(Proxy.NO_PROXY)) {
        socket.connect(
            NetUtils.createSocketAddr(address, YarnConfiguration.DEFAULT_PROXY_PORT),
            CONNECT_MILLIS);
        return address;
      } catch (IOException down) {
        continue;
      }
    }
    return addresses.get(0);
  }
}
