package dev.heddle.integration.monitoring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.heddle.integration.harness.Running;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Headless Chromium. Where there is none, tests that need it are skipped, except in CI. */
final class Browser {
  private final Path chromium;
  private final Path directory;
  private final Path networkLog;

  Browser(Path directory) {
    this.directory = directory;
    this.networkLog = directory.resolve("network.json");
    Optional<Path> found =
        Stream.of(System.getenv("PATH").split(File.pathSeparator))
            .flatMap(
                entry -> Stream.of(Path.of(entry, "chromium"), Path.of(entry, "chromium-browser")))
            .filter(Files::isExecutable)
            .findFirst();
    assumeTrue(
        found.isPresent() || "true".equals(System.getenv("CI")), "Chromium is not installed");
    chromium = found.orElseThrow(() -> new AssertionError("CI needs chromium on the PATH"));
  }

  /** The request lines that the last page sent, which is what a server logs. */
  List<String> requests() throws IOException {
    return Pattern.compile("GET \\S+ HTTP")
        .matcher(Files.readString(networkLog))
        .results()
        .map(MatchResult::group)
        .toList();
  }

  /** The page's markup once its scripts have run, less their own text. */
  String open(String address) throws IOException, InterruptedException {
    Path profile = Files.createTempDirectory(directory, "profile");
    List<String> command =
        new ArrayList<>(
            List.of(
                chromium.toString(),
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--no-proxy-server",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
                "--user-data-dir=" + profile,
                "--log-net-log=" + networkLog,
                "--enable-logging=stderr",
                "--virtual-time-budget=900",
                "--dump-dom"));
    if (System.getProperty("user.name").equals("root")) {
      command.add("--no-sandbox");
    }
    command.add(address);
    Path page = profile.resolve("page.html");
    Path log = profile.resolve("log");
    Process browser =
        new ProcessBuilder(command)
            .redirectOutput(page.toFile())
            .redirectError(log.toFile())
            .start();
    try {
      assertThat(browser.waitFor(Running.PATIENCE.toSeconds(), TimeUnit.SECONDS)).isTrue();
    } finally {
      browser.destroyForcibly();
    }
    assertThat(Files.readAllLines(log))
        .as("script errors and blocked loads")
        .noneMatch(line -> line.contains(":CONSOLE"));
    return Files.readString(page).replaceAll("(?s)<(script|style)\\b.*?</\\1>", "");
  }
}
