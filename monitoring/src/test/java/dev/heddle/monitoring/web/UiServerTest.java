package dev.heddle.monitoring.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.driver.launch.WebProxy;
import dev.heddle.monitoring.Story;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.security.UserGroupInformation;
import org.junit.jupiter.api.Test;

class UiServerTest {
  private static final InetSocketAddress ANY_PORT =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
  private static final HttpClient HTTP = HttpClient.newHttpClient();

  private final Story story =
      new Story(1, Map.of("spark.app.name", "</script>payroll", "spark.db.password", "hunter2"));

  @Test
  void onlyTheTokenOpensTheStateAndNothingChangesIt() throws Exception {
    try (UiServer server = new UiServer(story.state, ANY_PORT, 0, Optional.empty())) {
      String token = server.fragment().substring(1);
      String accept = "application/json; " + token;
      assertThat(call(server, "GET", "/", "").body())
          .contains("TaskStream")
          .doesNotContain("payroll", "application_1", token);
      assertThat(call(server, "GET", "/state", "root").statusCode()).isEqualTo(403);
      assertThat(call(server, "GET", "/state?" + token, "").statusCode()).isEqualTo(403);
      assertThat(call(server, "GET", "/state", "Accept", "application/json; token=").statusCode())
          .isEqualTo(403);
      assertThat(call(server, "GET", "/end", "root").statusCode()).isEqualTo(403);
      assertThat(server.isWatched()).isFalse();
      assertThat(call(server, "GET", "/style.css", "").statusCode()).isEqualTo(404);
      assertThat(call(server, "POST", "/state", "Accept", accept).statusCode()).isEqualTo(405);
      assertThat(call(server, "GET", "/state", "Accept", accept).body())
          .contains("payroll", "spark.db.password")
          .doesNotContain("hunter2");
    }
  }

  @Test
  void theProxyVouchesOnlyFromItsHostAndOnlyForViewers() throws Exception {
    try (UiServer server = new UiServer(story.state, ANY_PORT, 0, proxyAt("127.0.0.1"))) {
      assertThat(call(server, "GET", "/state", "alice").statusCode()).isEqualTo(200);
      assertThat(call(server, "GET", "/state", "owner").statusCode()).isEqualTo(200);
      assertThat(call(server, "GET", "/state", "carol%40shop").statusCode()).isEqualTo(200);
      assertThat(call(server, "GET", "/state", "").statusCode()).isEqualTo(403);
      assertThat(call(server, "GET", "/state", "mallory").statusCode()).isEqualTo(403);
    }
    try (UiServer server = new UiServer(story.state, ANY_PORT, 0, proxyAt("127.0.0.2"))) {
      assertThat(call(server, "GET", "/state", "alice").statusCode()).isEqualTo(403);
    }
  }

  @Test
  void theProxyVouchesForMembersOfAViewingGroup() throws Exception {
    UserGroupInformation member = UserGroupInformation.getCurrentUser();
    try (UiServer server =
        new UiServer(
            story.state, ANY_PORT, 0, proxyAt("127.0.0.1", member.getPrimaryGroupName()))) {
      assertThat(call(server, "GET", "/state", member.getUserName()).statusCode()).isEqualTo(200);
    }
  }

  @Test
  void answeringLeavesNoThreadThatKeepsTheProgramFromEnding() throws Exception {
    try (UiServer server = new UiServer(story.state, ANY_PORT, 0, Optional.empty())) {
      Set<Thread> before = Thread.getAllStackTraces().keySet();
      call(server, "GET", "/", "");
      assertThat(Thread.getAllStackTraces().keySet())
          .filteredOn(thread -> !before.contains(thread))
          .isNotEmpty()
          .allMatch(Thread::isDaemon);
    }
  }

  @Test
  void aTakenPortIsPassedOver() throws Exception {
    try (UiServer first = new UiServer(story.state, ANY_PORT, 0, Optional.empty());
        UiServer second =
            new UiServer(
                story.state,
                new InetSocketAddress(ANY_PORT.getAddress(), first.port()),
                0,
                Optional.empty())) {
      assertThat(second.port()).isNotEqualTo(first.port());
      assertThat(call(second, "GET", "/", "").statusCode()).isEqualTo(200);
    }
  }

  @Test
  void aReportCannotBeClosedEarlyByTheJobsText() throws IOException {
    assertThat(UiPage.report(story.state))
        .contains("payroll")
        .doesNotContain("</script>payroll", "hunter2");
  }

  private static Optional<WebProxy> proxyAt(String host) {
    return proxyAt(host, "");
  }

  private static Optional<WebProxy> proxyAt(String host, String viewerGroup) {
    return Optional.of(
        new WebProxy("http://proxy/", List.of(host), "owner", "alice,carol@shop " + viewerGroup));
  }

  private static HttpResponse<String> call(UiServer server, String method, String path, String user)
      throws Exception {
    return call(server, method, path, "Cookie", "proxy-user=" + user);
  }

  private static HttpResponse<String> call(
      UiServer server, String method, String path, String header, String value) throws Exception {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + server.port() + path))
            .method(method, HttpRequest.BodyPublishers.noBody())
            .header(header, value)
            .build();
    return HTTP.send(request, HttpResponse.BodyHandlers.ofString());
  }
}
