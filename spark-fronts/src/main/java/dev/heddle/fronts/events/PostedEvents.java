package dev.heddle.fronts.events;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.module.scala.DefaultScalaModule$;
import dev.heddle.api.context.Application;
import dev.heddle.driver.events.Event;
import dev.heddle.driver.events.EventBus;
import java.io.IOException;
import java.util.Objects;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.apache.spark.sql.execution.ui.SparkListenerSQLAdaptiveExecutionUpdate;
import org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionEnd;
import org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionStart;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Puts the events of Spark's libraries among the engine's, and tells monitoring of queries. */
public final class PostedEvents {
  /** Loaded only if there is an event log. An event's Jackson annotations decide its form there. */
  private static final class Json {
    static final ObjectMapper MAPPER =
        new ObjectMapper().registerModule(DefaultScalaModule$.MODULE$);
  }

  private PostedEvents() {}

  public static void post(SparkListenerEvent event, Application application) {
    EventBus bus = application.driver().events();
    long now = System.currentTimeMillis();
    if (event instanceof SparkListenerSQLExecutionStart start) {
      application.properties().queryBeginsHere(start.executionId());
      bus.post(
          new Event.QueryStarted(
              now,
              start.executionId(),
              text(start.description()),
              text(start.physicalPlanDescription())));
    } else if (event instanceof SparkListenerSQLAdaptiveExecutionUpdate update) {
      bus.post(
          new Event.QueryReplanned(
              now, update.executionId(), text(update.physicalPlanDescription())));
    } else if (event instanceof SparkListenerSQLExecutionEnd end) {
      application.properties().queryEnded(end.executionId());
      String failure = end.errorMessage().isDefined() ? text(end.errorMessage().get()) : "";
      bus.post(new Event.QueryEnded(now, end.executionId(), failure.isEmpty() ? null : failure));
    }
    bus.postNow(new Event.Posted(now, event, () -> line(event)));
  }

  private static String text(@Nullable String given) {
    return Objects.requireNonNullElse(given, "");
  }

  private static @Nullable String line(SparkListenerEvent event) {
    try {
      return event.logEvent() ? Json.MAPPER.writeValueAsString(event) : null;
    } catch (IOException e) {
      LoggerFactory.getLogger(PostedEvents.class)
          .warn(
              "Leaving a {} out of the event log: {}", event.getClass().getName(), e.getMessage());
      return null;
    }
  }
}
