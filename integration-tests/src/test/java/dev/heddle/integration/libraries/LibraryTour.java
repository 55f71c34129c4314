package dev.heddle.integration.libraries;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.integration.api.Engines;
import dev.heddle.integration.api.Release;
import dev.heddle.integration.harness.Result;
import dev.heddle.integration.harness.Running;
import dev.heddle.integration.harness.Submit;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;

/**
 * Runs the Scala program of this name. A request is {@code Part[:check,check...][@manner]}, where
 * the manner is {@code static} (no adaptive execution), {@code spilling} or {@code killing}.
 */
public record LibraryTour(Release release, Path directory) {
  private static final Duration PATIENCE = Duration.ofMinutes(30);

  /** Submits to Spark itself, in local mode. */
  public Submit spark() {
    return Submit.local()
        .under(List.of("bash"))
        .script(release.home().resolve("bin/spark-submit"))
        .conf("spark.log.level", "ERROR")
        .conf("spark.driver.extraJavaOptions", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
  }

  /** Gives the lines that each request prints on Heddle. */
  public Map<String, List<String>> run(Submit heddle, String... requests) {
    try (Running running = start(heddle, "heddle", Stream.of(requests))) {
      return sections(running);
    }
  }

  /** Asserts that each request prints on Heddle what it prints on Spark, without its manner. */
  public void compare(Submit heddle, String... requests) {
    Stream<String> plain = Stream.of(requests).map(LibraryTour::withoutManner).distinct();
    try (Running reference = start(spark(), "spark", plain)) {
      Map<String, List<String>> actual = run(heddle, requests);
      Map<String, List<String>> expected = sections(reference);
      assertThat(actual).containsOnlyKeys(requests);
      SoftAssertions softly = new SoftAssertions();
      actual.forEach(
          (request, lines) -> {
            softly.assertThat(lines).as(request).isNotEmpty();
            softly
                .assertThat(Engines.differences(lines, expected.get(withoutManner(request))))
                .as(request)
                .isEmpty();
          });
      softly.assertAll();
    }
  }

  private static String withoutManner(String request) {
    return request.replaceAll("@.*", "");
  }

  private Running start(Submit submit, String engine, Stream<String> requests) {
    Stream<String> scratch = Stream.of(directory.resolve(engine).toString());
    return submit
        .environment("SPARK_HOME", release.home())
        .conf("spark.ui.enabled", false)
        .conf("spark.programs.benchmarks", Benchmarks.DIRECTORY)
        .jar(release.libraryPrograms())
        .start(
            "dev.heddle.libraries.LibraryTour",
            Stream.concat(scratch, requests).toArray(String[]::new));
  }

  private static Map<String, List<String>> sections(Running running) {
    Result result = running.result(PATIENCE);
    System.out.println(result.stderr());
    Map<String, List<String>> sections = new LinkedHashMap<>();
    List<String> section = new ArrayList<>();
    for (String line : result.succeeded()) {
      if (line.startsWith("== ")) {
        section = sections.computeIfAbsent(line.substring(3), request -> new ArrayList<>());
      } else {
        section.add(line);
      }
    }
    return sections;
  }
}
