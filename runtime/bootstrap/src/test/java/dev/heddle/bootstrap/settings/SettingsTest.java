package dev.heddle.bootstrap.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {
  private static <T> T read(Setting<T> setting, String text) {
    return new Settings(Map.of(setting.key(), text)).get(setting);
  }

  private static void check(String key, String value) {
    SettingChecks.requireValid(new Settings(Map.of(key, value)), Map.of(key, "a flag"));
  }

  @ParameterizedTest
  @CsvSource({
    "1g,1024",
    "1G,1024",
    "1024m,1024",
    "1024mb,1024",
    "1024,1024",
    "1.5g,1536",
    "' 2 GB ',2048"
  })
  void memoryIsReadInMebibytes(String text, long mebibytes) {
    assertThat(read(ResourceSettings.EXECUTOR_MEMORY, text)).isEqualTo(mebibytes);
  }

  @ParameterizedTest
  @ValueSource(strings = {"0", "-1g", "lots", "", "4", "1,5g", "1e3", "99999999999999999999p"})
  void otherMemoryIsRefusedWithItsSourceAndARemedy(String text) {
    assertThatThrownBy(() -> check("spark.executor.memory", text))
        .hasMessageStartingWith(
            "spark.executor.memory (from a flag) is '" + text + "', but must be a size such as");
  }

  @Test
  void bareNumbersTakeTheUnitOfTheirSetting() {
    assertThat(SettingType.SECONDS.parser().apply("90")).isEqualTo(Duration.ofSeconds(90));
    assertThat(SettingType.MILLISECONDS.parser().apply("90")).isEqualTo(Duration.ofMillis(90));
    assertThat(SettingType.SECONDS.parser().apply("2MIN")).isEqualTo(Duration.ofMinutes(2));
    assertThat(SettingType.BYTES.parser().apply("90")).isEqualTo(90);
  }

  @Test
  void mastersAreParsed() {
    assertThat(Master.parse("local")).isEqualTo(new Master.Local(1, 1));
    assertThat(Master.parse("local[4 , 3]")).isEqualTo(new Master.Local(4, 3));
    assertThat(Master.parse("local[*]"))
        .isEqualTo(new Master.Local(Runtime.getRuntime().availableProcessors(), 1));
    assertThat(Master.parse("yarn")).isEqualTo(new Master.Yarn());
  }

  @ParameterizedTest
  @CsvSource({
    "spark.master, local[0], must be yarn",
    "spark.master, yarn-cluster, must be yarn",
    "spark.executor.instances, 0, must be 1 or more",
    "spark.executor.extraJavaOptions, -Xmx2g, Use --executor-memory",
    "spark.driver.extraJavaOptions, -Da=\"b, balanced quotes",
    "spark.executorEnv.A B, x, name of an environment variable",
    "spark.plugins, a.Plugin, add --conf spark.plugins=",
    "spark.api.mode, CONNECT, Set it to classic",
    "spark.task.resource.gpu.amount, 0.5, only cores and memory",
    "spark.yarn.preserve.staging.files, true, Set it to false",
    "spark.yarn.queue, ${spark.yarn.queue}, refers to itself",
    "spark.ssl.enabled, TRUE, cannot honour",
    "spark.io.encryption.enabled, true, cannot honour"
  })
  void whatCannotWorkIsRefused(String key, String value, String message) {
    assertThatThrownBy(() -> check(key, value)).hasMessageContaining(message);
  }

  @Test
  void aRefusedSettingMayAskForNothing() {
    Map.of(
            "spark.api.mode",
            "Classic",
            "spark.task.resource.gpu.amount",
            "0",
            "spark.executor.resource.gpu.vendor",
            "any")
        .forEach(
            (key, value) -> assertThatCode(() -> check(key, value)).doesNotThrowAnyException());
  }

  @Test
  void referencesAreReplacedWhereTheyLeadSomewhere() {
    Settings settings =
        new Settings(
            Map.of(
                "spark.team", "$1-${system:file.separator}",
                "spark.yarn.queue", "${spark.team} ${env:PATH} ${spark.absent}"));

    assertThat(settings.get(YarnSettings.QUEUE))
        .isEqualTo("$1-/ " + System.getenv("PATH") + " ${spark.absent}");
  }

  @Test
  void aFormerKeyCountsUnlessTheCurrentOneIsSet() {
    Settings former = new Settings(Map.of("spark.yarn.executor.memoryOverhead", "700"));

    assertThat(former.get(ResourceSettings.EXECUTOR_OVERHEAD)).isEqualTo(700);
    assertThat(
            former
                .with(ResourceSettings.EXECUTOR_OVERHEAD, "1g")
                .get(ResourceSettings.EXECUTOR_OVERHEAD))
        .isEqualTo(1024);
  }

  @Test
  void listsSplitAtCommasOutsideBraces() {
    assertThat(read(ApplicationSettings.FILES, " a, ,{b,c}/d,")).containsExactly("a", "{b,c}/d");
  }

  @Test
  void quotedWordsComeBackAsTheyWere() {
    Random random = new Random(1);
    String alphabet = "a \t'\"\\$";
    for (int round = 0; round < 1000; round++) {
      List<String> words = new ArrayList<>();
      for (int left = random.nextInt(4); left > 0; left--) {
        words.add(
            random
                .ints(random.nextInt(6), 0, alphabet.length())
                .mapToObj(at -> alphabet.substring(at, at + 1))
                .collect(Collectors.joining()));
      }
      String text =
          words.stream()
              .map(word -> '"' + word.replaceAll("[\"\\\\]", "\\\\$0") + '"')
              .collect(Collectors.joining("  "));

      assertThat(ShellWords.split(text)).isEqualTo(words);
    }
  }

  @Test
  void everyDefaultIsValidAndEveryKeyIsDeclaredOnce() {
    assertThat(SettingCatalog.all()).extracting(Setting::key).doesNotHaveDuplicates();
    for (Setting<?> setting : SettingCatalog.all()) {
      assertThat(new Settings(Map.of()).find(setting).isPresent())
          .isEqualTo(setting.defaultText() != null);
    }
  }

  @Test
  void theKeysOfObjectStoresAreMasked() {
    Map<String, String> keys =
        Map.of(
            "spark.executorEnv.AWS_ACCESS_KEY_ID", "shown",
            "spark.hadoop.fs.s3a.bucket.b.access.key", "shown",
            "spark.hadoop.fs.s3a.server-side-encryption.key", "shown",
            "spark.hadoop.fs.azure.account.key.a.dfs.core.windows.net", "shown",
            "spark.hadoop.fs.gs.auth.service.account.private.key", "shown");
    assertThat(Redaction.apply(new Settings(keys))).doesNotContainValue("shown");
  }

  @Test
  void passwordsAndSignaturesInAddressesAreMasked() {
    String jars =
        "https://me:pw@repo:81/a.jar,https://store/b.jar?sig=x&t=1#b.jar,abfs://box@host/c";
    assertThat(Redaction.apply(new Settings(Map.of("spark.jars", jars))))
        .containsEntry(
            "spark.jars",
            "https://***@repo:81/a.jar,https://store/b.jar?***#b.jar,abfs://box@host/c");
  }
}
