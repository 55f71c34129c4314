package dev.heddle.yarn.submit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.bootstrap.jvm.Arrangement;
import dev.heddle.bootstrap.settings.ResourceSettings;
import dev.heddle.bootstrap.settings.SettingChecks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MergedSettingsTest {
  @TempDir Path directory;
  private final Map<String, String> environment = new HashMap<>();

  private MergedSettings merge(String... words) {
    return new MergedSettings(CommandLine.parse(List.of(words)), environment, new Properties());
  }

  private int cores(String... words) {
    return merge(words).settings().get(ResourceSettings.EXECUTOR_CORES);
  }

  private String file(String name, String text) throws IOException {
    return Files.writeString(directory.resolve(name), text).toString();
  }

  @Test
  void eachSourceOverridesTheOneBefore() throws IOException {
    assertThat(cores()).isEqualTo(1);
    environment.putAll(Map.of("SPARK_EXECUTOR_CORES", "2", "SPARK_CONF_DIR", directory.toString()));
    assertThat(cores()).isEqualTo(2);
    file("spark-defaults.conf", "spark.executor.cores 3");
    assertThat(cores()).isEqualTo(3);
    String named = "--properties-file=" + file("named", "spark.executor.cores 4");
    assertThat(cores(named, "--load-spark-defaults")).isEqualTo(4);
    String extra = "--extra-properties-file=" + file("extra", "spark.executor.cores 5");
    assertThat(cores(extra, named)).isEqualTo(5);
    assertThat(cores("-c", "spark.executor.cores=6", extra, named)).isEqualTo(6);
    assertThat(cores("--executor-cores", "9", "--executor-cores=7", "-c", "spark.executor.cores=6"))
        .isEqualTo(7);
    assertThat(cores("app.jar", "--executor-cores", "8")).isEqualTo(3);
  }

  @Test
  void aNamedFileReplacesTheDefaultsUnlessTheyAreAskedFor() throws IOException {
    environment.put("SPARK_CONF_DIR", directory.toString());
    file("spark-defaults.conf", "spark.executor.cores 3");
    String named = file("named", "");

    assertThat(cores("--properties-file", named)).isEqualTo(1);
    assertThat(cores("--properties-file", named, "--load-spark-defaults")).isEqualTo(3);
  }

  @Test
  void aFileAsPeopleSaveItReadsLikeACleanOne() throws IOException {
    String text =
        "\uFEFFspark.app.name   Zoë's 日本 \t\r\n\r\n# note\r\n  spark.a=b=c\r\nspark.b = \\n\r\n";

    assertThat(PropertiesFile.read(Path.of(file("messy", text))))
        .isEqualTo(Map.of("spark.app.name", "Zoë's 日本", "spark.a", "b=c", "spark.b", "\n"));
  }

  @Test
  void onlyACommentMayBeInAnotherEncoding() throws IOException {
    Path file = Files.writeString(directory.resolve("latin"), "# Zoë\nspark.a b", ISO_8859_1);
    assertThat(PropertiesFile.read(file)).isEqualTo(Map.of("spark.a", "b"));

    Files.writeString(file, "spark.a Zoë", ISO_8859_1);
    assertThatThrownBy(() -> PropertiesFile.read(file)).hasMessageContaining("is not UTF-8");
  }

  @Test
  void anUnreadableFileIsRefusedByName() throws IOException {
    Path wide = Files.writeString(directory.resolve("wide"), "spark.a b", UTF_16);

    assertThatThrownBy(() -> PropertiesFile.read(wide)).hasMessageContaining("wide is not UTF-8");
    assertThatThrownBy(() -> merge("--properties-file", "absent"))
        .hasMessageContaining("absent does not exist");
  }

  @Test
  void settingsThatDoNothingAreNamed() {
    String[] words = {
      "-c",
      "executor.cores=2",
      "-c",
      "spark.executor.memroy=1g",
      "-c",
      "spark.yarn.jars=1",
      "-c",
      "spark.hadoop.a=1",
      "-c",
      "spark.yarn.executor.memoryOverhead=1g",
      "--supervise"
    };

    assertThat(
            Notices.about(CommandLine.parse(List.of(words)), merge(words), Arrangement.current()))
        .containsExactly(
            "Warning: Ignoring non-Spark config property: executor.cores (keys start with spark.)",
            "Warning: spark.executor.memroy is not a setting. Did you mean spark.executor.memory?",
            "Settings with no effect on Heddle itself: spark.yarn.jars, --supervise");
  }

  @ParameterizedTest
  @ValueSource(strings = {"emr", "dataproc", "cdp"})
  void aSitesDefaultsDrawOnlyTheNotice(String site) {
    String[] words = {"--properties-file", "src/test/resources/sites/" + site + ".conf"};
    MergedSettings merged = merge(words);

    SettingChecks.requireValid(merged.settings(), merged.origins());
    assertThat(Notices.about(CommandLine.parse(List.of(words)), merged, Arrangement.current()))
        .singleElement()
        .asString()
        .startsWith("Settings with no effect");
  }

  @Test
  void malformedFlagsAreRefused() {
    assertThatThrownBy(() -> merge("--master")).hasMessageContaining("--master needs a value");
    assertThatThrownBy(() -> merge("--conf", "spark.a")).hasMessageContaining("KEY=VALUE");
    assertThatThrownBy(() -> merge("--verbose=no")).hasMessageContaining("takes no value");
  }
}
