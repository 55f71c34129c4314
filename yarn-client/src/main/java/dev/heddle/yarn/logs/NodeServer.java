package dev.heddle.yarn.logs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.lang.reflect.UndeclaredThrowableException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URL;
import java.security.PrivilegedExceptionAction;
import java.util.Objects;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.authentication.client.AuthenticatedURL;

/** A NodeManager's REST interface. The scheme ends in {@code ://}. */
record NodeServer(String scheme, String address) {
  private static final int TIMEOUT_MILLIS = 10_000;

  /** How much of a server's error page is quoted. */
  private static final int EXPLANATION_BYTES = 500;

  /** Returns false if the node has no such thing. */
  boolean get(String path, OutputStream out) throws IOException {
    try {
      HttpURLConnection connection =
          open(URI.create(scheme + address + "/ws/v1/node/" + path).toURL());
      int status = connection.getResponseCode();
      if (status == HttpURLConnection.HTTP_UNAUTHORIZED
          || status == HttpURLConnection.HTTP_FORBIDDEN) {
        throw new IOException(address + " refuses to show " + path + " (HTTP " + status + ").");
      }
      if (status >= HttpURLConnection.HTTP_INTERNAL_ERROR) {
        throw new IOException(
            "%s failed to show %s (HTTP %d): %s"
                .formatted(address, path, status, explanation(connection)));
      }
      if (status != HttpURLConnection.HTTP_OK) {
        connection.disconnect();
        return false;
      }
      try (InputStream in = connection.getInputStream()) {
        in.transferTo(out);
      }
      return true;
    } catch (FileNotFoundException absent) {
      return false;
    } catch (UndeclaredThrowableException e) {
      String reason = e.getUndeclaredThrowable().getMessage();
      throw new IOException(address + " refuses to show " + path + ": " + reason, e);
    }
  }

  private static String explanation(HttpURLConnection failed) throws IOException {
    try (InputStream page = failed.getErrorStream()) {
      String text = page == null ? "" : new String(page.readNBytes(EXPLANATION_BYTES), UTF_8);
      return text.isBlank() ? "see the NodeManager's log." : text.strip().replaceAll("\\s+", " ");
    }
  }

  /** Outside doAs, Hadoop looks only in the ticket cache and misses a keytab's ticket. */
  private static HttpURLConnection open(URL page) throws IOException {
    UserGroupInformation user = UserGroupInformation.getCurrentUser();
    PrivilegedExceptionAction<HttpURLConnection> connect =
        () ->
            new AuthenticatedURL(null, NodeServer::limit)
                .openConnection(page, new AuthenticatedURL.Token());
    try {
      return Objects.requireNonNullElse(user.getRealUser(), user).doAs(connect);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
  }

  /** A redirect would lead to the gathered logs, which are read directly. */
  private static HttpURLConnection limit(HttpURLConnection connection) {
    connection.setInstanceFollowRedirects(false);
    connection.setConnectTimeout(TIMEOUT_MILLIS);
    connection.setReadTimeout(TIMEOUT_MILLIS);
    return connection;
  }
}
