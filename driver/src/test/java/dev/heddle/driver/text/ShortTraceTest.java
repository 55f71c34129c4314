package dev.heddle.driver.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ShortTraceTest {
  private static Throwable thrownAt(String message, Throwable cause, String... classes) {
    Throwable thrown = new IllegalStateException(message, cause);
    thrown.setStackTrace(
        Stream.of(classes)
            .map(name -> new StackTraceElement(name, "run", "A.java", 1))
            .toArray(StackTraceElement[]::new));
    return thrown;
  }

  @Test
  void aStackThatAMessageRepeatsIsShownOnceWithTheProgramsFrames() {
    Throwable task = thrownAt("bad", null, "java.lang.Long", "scala.Iterator", "com.shop.Prices");
    Throwable job = thrownAt("aborted\n\tat com.shop.Prices.run(A.java:1)", task, "com.shop.Main");

    assertThat(ShortTrace.of(job))
        .containsExactly(
            "Exception in thread \"main\" java.lang.IllegalStateException: aborted",
            "\tat com.shop.Main.run(A.java:1)",
            "Caused by: java.lang.IllegalStateException: bad",
            "\tat java.lang.Long.run(A.java:1)",
            "\tat com.shop.Prices.run(A.java:1)",
            "\t... 1 other frame");
  }

  @Test
  void noChainIsTooLongAndItsEndsAreKept() {
    String[] deep = Collections.nCopies(500, "com.shop.Main").toArray(String[]::new);
    Throwable thrown = null;
    for (int depth = 0; depth < 12; depth++) {
      thrown = thrownAt("level " + depth + ".\nmore".repeat(50), thrown, deep);
      List<String> lines = ShortTrace.of(thrown);
      assertThat(lines).hasSizeLessThanOrEqualTo(ShortTrace.MOST_LINES);
      assertThat(String.join("\n", lines)).contains("level " + depth + ".", "level 0.");
    }
  }
}
