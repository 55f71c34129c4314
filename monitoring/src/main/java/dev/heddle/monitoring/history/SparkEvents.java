package dev.heddle.monitoring.history;

import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.driver.events.Event;
import dev.heddle.monitoring.json.Json;
import java.util.List;
import java.util.stream.Stream;

/** Translates Heddle's events into the lines of Spark's event log. */
final class SparkEvents {
  private final ApplicationLines application;
  private final JobLines jobs;

  SparkEvents(Settings settings, String user) {
    application = new ApplicationLines(settings, user);
    jobs = new JobLines(settings);
  }

  List<String> lines(Event event) {
    if (event instanceof Event.Posted posted) {
      return Stream.ofNullable(posted.line().get()).toList();
    }
    return translate(event).stream().map(Json::text).toList();
  }

  private List<Json> translate(Event event) {
    if (event instanceof Event.TaskStarted started) {
      return List.of(TaskLines.start(started.task()));
    } else if (event instanceof Event.TaskEnded ended) {
      return List.of(TaskLines.end(ended, jobs.accumulate(ended)));
    } else if (event instanceof Event.StageSubmitted submitted) {
      return List.of(jobs.stageSubmitted(submitted));
    } else if (event instanceof Event.StageCompleted completed) {
      return List.of(jobs.stageCompleted(completed));
    } else if (event instanceof Event.JobStarted started) {
      return List.of(jobs.start(started));
    } else if (event instanceof Event.JobEnded ended) {
      return List.of(JobLines.end(ended));
    }
    return application.translate(event);
  }

  /** The History Server finds some events by the start of their line, so the type comes first. */
  static Json line(String type) {
    return new Json().with("Event", "SparkListener" + type);
  }
}
