package dev.heddle.scheduler.machine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.scheduler.model.AwaitedShuffle;
import dev.heddle.scheduler.model.Failure;
import dev.heddle.scheduler.model.JobSpec;
import dev.heddle.scheduler.model.MapSizes;
import dev.heddle.scheduler.model.ShuffleStatistics;
import dev.heddle.scheduler.model.StageAttempt;
import dev.heddle.scheduler.model.StageView;
import dev.heddle.scheduler.model.TaskExit;
import dev.heddle.scheduler.model.TaskView;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Jobs that only run a map stage, and the statistics that they give. */
class MapStageJobTest extends SchedulerFixture {
  private record Sizes(long records, long first, long second) implements MapSizes {
    @Override
    public long addTo(long[] bytesByReducer) {
      bytesByReducer[0] += first;
      bytesByReducer[1] += second;
      return records;
    }

    @Override
    public long bytesFor(int reducer) {
      return reducer == 0 ? first : second;
    }
  }

  private static final Sizes USUAL = new Sizes(5, 10, 0);

  private final List<ShuffleStatistics> shown = new ArrayList<>();

  @BeforeEach
  void startTwoExecutors() {
    start(2, 1);
  }

  private void measure(int jobId, int shuffleId, Spec... mapStages) {
    List<JobSpec.Shuffle> shuffles = new ArrayList<>();
    for (Spec mapStage : mapStages) {
      shuffles.add(new JobSpec.Shuffle(shuffles.size(), mapStage));
    }
    AwaitedShuffle awaited =
        new AwaitedShuffle(
            shuffleId,
            2,
            "query",
            statistics -> {
              commands.add("statistics");
              shown.add(statistics);
            });
    scheduler.dag().handleJobSubmitted(new JobSpec(jobId, "default", shuffles, awaited));
    scheduler.step();
  }

  private void write(TaskView task, Sizes sizes) {
    report(
        task,
        new TaskExit.Succeeded(
            millis(1000),
            1,
            sizes.hashCode() & 0xffff,
            sizes,
            List.of(),
            () -> commands.add("updates")));
  }

  private void writeAll() {
    List.copyOf(running).forEach(task -> write(task, USUAL));
  }

  private void loseFirstExecutor() {
    scheduler.executorExited(1, "preempted", false);
    addExecutor();
  }

  @Override
  public void jobStarted(JobSpec job, List<? extends StageView> stages) {
    commands.add("stages " + stages.stream().map(StageView::id).toList());
  }

  @Test
  void theJobEndsWithItsMapStageAndALaterJobSkipsThat() {
    measure(0, 0, stage(2));
    write(runningOn(1), USUAL);
    assertThat(endings).isEmpty();
    write(runningOn(2), new Sizes(1, 3, 4));

    assertThat(commands).containsExactly("stages [0]", "updates", "updates", "statistics");
    assertThat(endings).containsEntry(0, SUCCEEDED);
    assertThat(shown.get(0).bytesByReducer()).containsExactly(13, 4);
    assertThat(shown.get(0).hosts()).containsExactlyInAnyOrder("h1", "h2");

    measure(1, 0);
    submit(2, stage(1, 0));
    assertThat(endings).containsEntry(1, SUCCEEDED);
    assertThat(attempts).extracting(StageAttempt::taskCount).containsExactly(2, 1);
  }

  @Test
  void aParentStageDoesNotEndTheJobEvenWhenItRunsAgain() {
    measure(0, 1, stage(2), stage(2, 0));
    succeedAllRunning();
    loseFirstExecutor();
    succeed(runningOn(3));
    assertThat(endings).isEmpty();
    writeAll();
    assertThat(endings).containsEntry(0, SUCCEEDED);
    assertThat(shown.get(0).records()).isEqualTo(10);
  }

  @Test
  void cancellingKillsTheStageOnceNoJobSharesIt() {
    measure(0, 0, stage(2));
    measure(1, 0);
    scheduler.dag().failJob(0, new Failure("cancelled"));
    assertThat(killed).isEmpty();
    scheduler.dag().failJob(1, new Failure("cancelled"));
    assertThat(killed).hasSize(2);
    assertThat(shown).isEmpty();
  }

  @Test
  void aShuffleThatWasWrittenUnmeasuredHasNoStatistics() {
    submit(0, stage(1, 0), stage(2));
    succeedAllRunning();
    measure(1, 0);
    assertThat(endings.get(1)).contains("without measuring");
  }

  @ParameterizedTest
  @CsvSource({"5, 10, 0, true", "4, 99, 0, true", "5, 9, 1, false", "6, 10, 0, false"})
  void outputLostBeforeItIsReadMustFitTheStatistics(
      long records, long first, long second, boolean fits) {
    measure(0, 0, stage(2));
    writeAll();
    loseFirstExecutor();
    Sizes again = new Sizes(records, first, second);
    // The second job shows that a refusal is not forgotten.
    for (int job = 1; job <= 2; job++) {
      submit(job, stage(1, 0));
      while (!running.isEmpty()) {
        write(firstRunning(), again);
      }
      assertThat(endings.get(job)).contains(fits ? SUCCEEDED : "than the query was planned for");
    }
  }
}
