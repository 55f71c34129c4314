package dev.heddle.master.monitoring.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.master.monitoring.Story;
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
      String state = "/state?" + server.fragment().substring(1);
      assertThat(call(server, "GET", "/", "").body())
          .contains("TaskStream")
          .doesNotContain("payroll", "application_1", server.fragment());
      assertThat(call(server, "GET", "/state", "root").statusCode()).isEqualTo(403);
      assertThat(call(server, "GET", "/state?token=", "").statusCode()).isEqualTo(403);
      assertThat(call(server, "GET", "/style.css", "").statusCode()).isEqualTo(404);
      assertThat(call(server, "POST", state, "").statusCode()).isEqualTo(405);
      assertThat(call(server, "GET", state, "").body())
          .contains("payroll", "spark.db.password")
          .doesNotContain("hunter2");
    }
  }

  @Test
  void theProxyVouchesOnlyFromItsHostAndOnlyForViewers() throws Exception {
    try (UiServer server = new UiServer(story.state, ANY_PORT, 0, proxyAt("127.0.0.1"))) {
      assertThat(call(server, "GET", "/state", "alice").statusCode()).isEqualTo(200);
      assertThat(call(server, "GET", "/state", "mallory").statusCode()).isEqualTo(403);
    }
    try (UiServer server = new UiServer(story.state, ANY_PORT, 0, proxyAt("127.0.0.2"))) {
      assertThat(call(server, "GET", "/state", "alice").statusCode()).isEqualTo(403);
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
    assertThat(Page.report(story.state))
        .contains("payroll")
        .doesNotContain("</script>payroll", "hunter2");
  }

  private static Optional<WebProxy> proxyAt(String host) {
    return Optional.of(new WebProxy("http://proxy/", List.of(host), Set.of("alice")));
  }

  private static HttpResponse<String> call(UiServer server, String method, String path, String user)
      throws Exception {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + server.port() + path))
            .method(method, HttpRequest.BodyPublishers.noBody())
            .header("Cookie", "proxy-user=" + user)
            .build();
    return HTTP.send(request, HttpResponse.BodyHandlers.ofString());
  }
}
