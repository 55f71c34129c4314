package dev.heddle.master.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;

class IdKeeperTest {
  private static final String OURS = "application_17_0002";
  private static final String REMINDER = "This application is " + OURS + "\n";

  private final ByteArrayOutputStream both = new ByteArrayOutputStream();
  private final PrintStream stream = new PrintStream(both);
  private final IdKeeper keeper = new IdKeeper(OURS, stream);

  private String print(String... chunks) {
    for (String chunk : chunks) {
      keeper.print(stream, chunk.getBytes(UTF_8), chunk.length());
    }
    return both.toString(UTF_8);
  }

  @Test
  void outputThatNamesNoOtherApplicationIsLeftAlone() {
    String text = "an application, " + OURS + ", in container_17_0002_01_000001\n";
    assertThat(print(text)).isEqualTo(text);
  }

  @Test
  void theReminderFollowsTheLineEvenIfTheIdCameInPieces() {
    assertThat(print("read /applic", "ation_9_1", "/x\nnext", " line\n"))
        .isEqualTo("read /application_9_1/x\n" + REMINDER + "next line\n");
  }

  @Test
  void anIdThatOnlyBeginsAsOursIsAnother() {
    assertThat(print(OURS + "_1.lz4\n")).endsWith(REMINDER);
  }

  @Test
  void outputThatBreaksOffIsFollowedByTheReminderOnALineOfItsOwn() {
    print("application_9_1 is");
    keeper.end();
    assertThat(print()).isEqualTo("application_9_1 is\n" + REMINDER);
  }
}
