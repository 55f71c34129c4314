package dev.heddle.driver.files;

import dev.heddle.bootstrap.loading.ApplicationFiles;
import dev.heddle.bootstrap.settings.Redaction;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.driver.hadoop.HadoopConfigurations;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;

/** Copies of remote resources on this machine, each fetched once and kept until exit. */
public final class Downloads {
  /** How long a web server may be silent. */
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private interface Transfer {
    void into(Path target) throws IOException;
  }

  private Downloads() {}

  /** Avoids Hadoop, which mistakes a redirect to HTTPS, or half a file, for the whole file. */
  public static Path ofWeb(Resource resource) throws IOException {
    return once(resource, target -> get(resource.location(), target));
  }

  /** A text that changes when a remote file does. A web server's file has none. */
  public static Optional<String> stamp(Resource resource, Settings settings) throws IOException {
    if (resource.isOnTheWeb()) {
      return Optional.empty();
    }
    org.apache.hadoop.fs.Path source = new org.apache.hadoop.fs.Path(resource.location());
    FileStatus file =
        Connectors.reopen(resource.location(), HadoopConfigurations.forResources(settings))
            .getFileStatus(source);
    return Optional.of(file.getPath() + " " + file.getLen() + " " + file.getModificationTime());
  }

  static Path ofFileSystem(Resource resource, Settings settings) throws IOException {
    return once(
        resource,
        target -> {
          Configuration configuration = HadoopConfigurations.forResources(settings);
          org.apache.hadoop.fs.Path source = new org.apache.hadoop.fs.Path(resource.location());
          FileUtil.copy(
              Connectors.reopen(resource.location(), configuration),
              source,
              FileSystem.getLocal(configuration).getRaw(),
              new org.apache.hadoop.fs.Path(target.toUri()),
              false,
              configuration);
        });
  }

  private static Path once(Resource resource, Transfer transfer) throws IOException {
    byte[] location = resource.location().toString().getBytes(StandardCharsets.UTF_8);
    Path copy =
        ApplicationFiles.root()
            .resolve("__heddle_downloads__")
            .resolve(UUID.nameUUIDFromBytes(location).toString())
            .resolve(resource.sourceName());
    if (!Files.exists(copy)) {
      Files.createDirectories(copy.getParent());
      try {
        transfer.into(copy);
      } catch (IOException e) {
        ApplicationFiles.delete(copy);
        String address = Redaction.addresses(resource.location().toString());
        String reason = e.getMessage() != null ? e.getMessage() : e.getClass().getSimpleName();
        throw new IOException("Cannot download " + address + ": " + reason, e);
      }
    }
    return copy;
  }

  private static void get(URI address, Path target) throws IOException {
    HttpClient client =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .followRedirects(HttpClient.Redirect.NORMAL)
            .build();
    try {
      HttpRequest request = HttpRequest.newBuilder(address).timeout(PATIENCE).build();
      int status = await(client.sendAsync(request, BodyHandlers.ofFile(target)), target);
      if (status != HttpURLConnection.HTTP_OK) {
        throw new IOException("the server answered with HTTP status " + status + ".");
      }
    } catch (IllegalArgumentException e) {
      throw new IOException("it is not a valid address.", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted");
    }
  }

  /**
   * Waits for the body while it grows, and returns the status. The request's own timeout covers
   * only the headers.
   */
  private static int await(Future<HttpResponse<Path>> response, Path target)
      throws IOException, InterruptedException {
    for (long received = -1; target.toFile().length() > received; ) {
      received = target.toFile().length();
      try {
        return response.get(PATIENCE.toSeconds(), TimeUnit.SECONDS).statusCode();
      } catch (ExecutionException e) {
        throw e.getCause() instanceof IOException cause ? cause : new IOException(e.getCause());
      } catch (TimeoutException unfinished) {
        continue;
      }
    }
    response.cancel(true);
    throw new IOException("the server has sent nothing for a minute.");
  }
}
