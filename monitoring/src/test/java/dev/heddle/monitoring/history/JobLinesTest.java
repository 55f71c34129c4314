package dev.heddle.monitoring.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.driver.events.Event;
import dev.heddle.driver.events.StageListing;
import dev.heddle.monitoring.Story;
import dev.heddle.protocol.wire.Metrics;
import dev.heddle.scheduler.model.Locality;
import dev.heddle.types.task.Accumulator;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import scala.Option;

class JobLinesTest {
  private final JobLines lines = new JobLines(new Settings(Map.of()));
  private final StageListing listing = new StageListing();
  private final Event.Stage map = stage(0, true);

  @Test
  void aSkippedStageTakesAnUnusedIdOrIsLeftOut() {
    start(stage(1, false), map);
    run(null);
    assertThat(start(stage(3, false, 0), map))
        .contains("\"Stage IDs\":[2,3]", "\"Parent IDs\":[2]");
    assertThat(start(stage(4, false, 0), map)).contains("\"Stage IDs\":[4]");
    assertThat(start(map)).contains("\"Stage IDs\":[5]");
  }

  @Test
  void aStageThatFailedIsListedWithItsNextAttempt() {
    start(stage(1, false), map);
    run("broken");
    assertThat(start(stage(3, false, 0), map)).contains("\"Stage ID\":0,\"Stage Attempt ID\":1");
  }

  @Test
  void aPartitionAddsToAnAccumulatorOnceAndAHugeTotalIsDropped() {
    lines.stageSubmitted(new Event.StageSubmitted(0, map));
    assertThat(add(0, "names", "a")).contains("Update=[a]", "Value=[a]");
    assertThat(add(0, "names", "again")).isEqualTo("[]");
    assertThat(add(1, null, "nameless")).isEqualTo("[]");
    assertThat(add(2, "names", "b")).contains("Update=[b]", "Value=[a, b]");
    assertThat(add(3, "names", "c".repeat(5000)))
        .contains("too large to show")
        .hasSizeLessThan(1200);
    assertThat(add(4, "names", "d")).contains("Update=[d]", "too large to show");
  }

  private record Names(Option<String> name, List<String> value) implements Accumulator {
    @Override
    public void registerAs(long id, String newName, boolean countFailedValues) {
      throw new UnsupportedOperationException();
    }

    @Override
    public Listing listedAs() {
      return new Listing(false, false, null);
    }

    @Override
    public long id() {
      return 7;
    }

    @Override
    public boolean countFailedValues() {
      return false;
    }

    @Override
    public boolean isZero() {
      return value.isEmpty();
    }

    @Override
    public void mergeCopy(Accumulator copy) {
      value.addAll(((Names) copy).value);
    }
  }

  private String add(int partition, String name, String value) {
    Accumulator update = new Names(Option.apply(name), new ArrayList<>(List.of(value)));
    Event.Task task =
        new Event.Task(0, 0, 0, true, partition, partition, 0, "1", "node", Locality.ANY, false, 0);
    return lines
        .accumulate(
            new Event.TaskEnded(
                0,
                task,
                Event.TaskEnding.SUCCEEDED,
                "",
                0,
                0,
                Metrics.getDefaultInstance(),
                "",
                List.of(),
                () -> List.of(update),
                List::of,
                () -> null))
        .toString();
  }

  private String start(Event.Stage... stages) {
    return lines
        .start(
            new Event.JobStarted(
                0, 0, List.of(stages), listing.list(List.of(stages)), Map.of(), Map.of()))
        .text();
  }

  private void run(String failure) {
    listing.submitted(map.id());
    listing.ended(map, failure != null);
    lines.stageSubmitted(new Event.StageSubmitted(0, map));
    lines.stageCompleted(new Event.StageCompleted(0, map, failure));
  }

  private static Event.Stage stage(int id, boolean writesShuffle, Integer... parents) {
    return new Event.Stage(
        id, 0, "count", 5, List.of(parents), writesShuffle, List.of(Story.dataset(id, 5, null)));
  }
}
