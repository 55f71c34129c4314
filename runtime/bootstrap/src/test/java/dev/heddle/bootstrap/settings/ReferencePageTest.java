package dev.heddle.bootstrap.settings;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** Writes the reference page from the declarations, and checks that the one in docs is current. */
class ReferencePageTest {
  private static final Path PAGE = Path.of("../../docs/configuration.md");
  private static final String UPDATE =
      "mvn -pl runtime/bootstrap test -Dtest=ReferencePageTest -Dupdate";

  @Test
  void thePageIsCurrent() throws IOException {
    if (System.getProperty("update") != null) {
      Files.writeString(PAGE, page());
    }
    assertThat(PAGE).as("regenerate it with: " + UPDATE).hasContent(page());
  }

  private static String page() {
    StringBuilder page =
        new StringBuilder(
            """
            # Configuration

            <!-- Generated from dev.heddle.bootstrap.settings by: %s -->

            These are all the settings that Heddle reads. Any other `spark.*` key reaches the program's
            `SparkConf`, where [Spark's libraries](spark-home.md) read theirs, such as `spark.sql.*`. The rest tune or monitor
            Spark's engine, or are for other languages and cluster managers. [Submitting](submitting.md#settings) says where to set them.

            Sizes take `b`, `k`, `m`, `g`, `t` or `p`, in powers of 1024. Times take `us`, `ms`, `s`, `min`, `h` or `d`.
            """
                .formatted(UPDATE));
    for (SettingCatalog.Subject subject : SettingCatalog.SUBJECTS) {
      page.append(
          "\n## "
              + subject.title()
              + "\n\n| Key | Default | Value | Meaning |\n|---|---|---|---|\n");
      for (Setting<?> setting : subject.settings()) {
        String fallback = setting.defaultText();
        page.append(
            "| `%s` | %s | %s | %s |\n"
                .formatted(
                    setting.key(),
                    fallback == null || fallback.isEmpty()
                        ? ""
                        : "`" + fallback.replace("|", "\\|") + "`",
                    cell(setting.type().description()),
                    cell(setting.meaning())));
      }
    }
    page.append("\n## Former keys\n\n| Key | Also read as |\n|---|---|\n");
    new TreeMap<>(Settings.FORMER_KEYS)
        .forEach(
            (key, former) ->
                page.append("| `" + key + "` | `" + String.join("`, `", former) + "` |\n"));
    return page.toString();
  }

  private static String cell(String text) {
    return text.replaceAll("[|*<~]", "\\\\$0");
  }
}
