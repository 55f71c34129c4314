package dev.heddle.master.monitoring.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.master.yarn.AccessLists;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.URLDecoder;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.net.NetUtils;
import org.apache.hadoop.security.Groups;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.authorize.AccessControlList;
import org.apache.hadoop.yarn.api.records.ApplicationAccessType;
import org.apache.hadoop.yarn.conf.HAUtil;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/**
 * YARN's web proxy, which vouches for its users.
 *
 * @param address where it shows this application, ending in a slash
 * @param hosts from which it calls
 * @param owner the user who runs the application
 * @param viewers who else may see it, as one of YARN's access lists
 */
public record WebProxy(String address, List<String> hosts, String owner, String viewers) {
  private static final String USER_COOKIE = "proxy-user=";
  private static final int CONNECT_MILLIS = 1000;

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

  /** A standby ResourceManager sends its visitors on, but one that is down cannot. */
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

  /** Whether the caller is the proxy, and names a user who may look. */
  boolean admits(InetAddress caller, List<String> cookies) {
    if (hosts.stream().noneMatch(host -> resolvesTo(host, caller))) {
      return false;
    }
    AccessControlList list = new AccessControlList(viewers);
    return list.isAllAllowed()
        || cookies.stream()
            .filter(cookie -> cookie.matches(USER_COOKIE + ".+"))
            .map(cookie -> URLDecoder.decode(cookie.substring(USER_COOKIE.length()), UTF_8))
            .anyMatch(
                user ->
                    user.equals(owner)
                        || list.getUsers().contains(user)
                        || isIn(list.getGroups(), user));
  }

  private static boolean isIn(Collection<String> groups, String user) {
    try {
      return !groups.isEmpty()
          && !Collections.disjoint(
              groups, Groups.getUserToGroupsMappingService().getGroupsSet(user));
    } catch (IOException inNoGroup) {
      return false;
    }
  }

  private static boolean resolvesTo(String host, InetAddress caller) {
    try {
      return List.of(InetAddress.getAllByName(host)).contains(caller);
    } catch (UnknownHostException e) {
      return false;
    }
  }
}
