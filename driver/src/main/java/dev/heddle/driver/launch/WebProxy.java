package dev.heddle.driver.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.URLDecoder;
import java.net.UnknownHostException;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.security.Groups;
import org.apache.hadoop.security.authorize.AccessControlList;

/**
 * YARN's web proxy, which vouches for its users.
 *
 * @param address where it shows this application, ending in a slash
 * @param hosts the hosts from which the proxy calls
 * @param owner the user who runs the application
 * @param viewers who else may see it, as one of YARN's access lists
 */
public record WebProxy(String address, List<String> hosts, String owner, String viewers) {
  private static final String USER_COOKIE = "proxy-user=";

  /** Whether the caller is the proxy, and names a user who may look. */
  public boolean admits(InetAddress caller, List<String> cookies) {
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
          && !Collections.disjoint(groups, Groups.getUserToGroupsMappingService().getGroups(user));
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
