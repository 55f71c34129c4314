package dev.heddle.integration.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.bootstrap.settings.SettingCatalog;
import dev.heddle.integration.harness.Result;
import dev.heddle.integration.harness.Submit;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Compares the readers and the settings with Spark's. */
@Timeout(value = 10, unit = TimeUnit.MINUTES)
class FilesAndSettingsIT {
  /** Spark's keys that change no program's rows, files or exit status, by the reason. */
  private static final Pattern HARMLESS =
      Pattern.compile(
          """
          spark\\.(
          # Other languages, libraries, cluster managers and daemons
            (python|pyspark|r|sparkr|sql|streaming|connect|kubernetes|deploy|master|worker|standalone|history)\\..*
          | cores.max | dead.worker.* | driver.(supervise|resourcesFile) | .*\\.pyFiles | yarn.isPython
          | executor.(pyspark|python|isolatedSessionCache).* | yarn.shuffle.*
          # Spark's own tests, and what it sets for itself
          | test.* | .*\\.testing | app.attempt.id | executor.id | driver.appUIAddress
          | yarn.(cache.*|secondary.jars|user.jar|jars|archive)
          # Only with a setting that is refused
          | driver.timeout | resources.discoveryPlugin | yarn.resource.*DeviceName | io.(crypto|encryption).*
          # Protection that Heddle always gives, or of what it does not have
          | acls.enable | user.groups.mapping | authenticate.secret.* | redaction.string.regex
          | submit.proxyUser.allowCustomClasspathInClusterMode
          # Monitoring
          | (ui|eventLog|metrics|log|appStateStore|taskMetrics)\\..* | (driver|executor).(log|logs|metrics)\\..*
          | executor.(processTreeMetrics|syncLogLevel).* | io.warning.*
          | yarn.(applicationType|historyServer.*|includeDriverLogsLink|metrics.*|report.*|rolledLog.*)
          # Tuning of memory, transport and formats
          | (shuffle|storage|memory|network|rpc|reducer|broadcast|buffer|unsafe|block|diskStore|file|cleaner)\\..*
          | io.compression.* | rdd.(compress|parallelListingThreshold|checkpoint.*) | checkpoint.(compress|local.*)
          | task.maxDirectResultSize | driver.blockManager.port
          | (kryo|kryoserializer|serializer)\\..*
          # Tuning of scheduling, recovery and submission
          | (scheduler|speculation|locality|excludeOnFailure|dynamicAllocation|decommission|task.reaper)\\..*
          | executor.(decommission|heartbeat|killOnFatalError).* | stage.ignoreDecommissionFetchFailure
          | files.fetchFailure.* | shutdown.timeout | kerberos.relogin.period
          | yarn.(am|client|scheduler|executor)\\..* | yarn.(clientLaunchMonitorInterval|containerLauncherMaxThreads)
          | yarn.(dist.forceDownloadSchemes|submit.file.replication)
          )""",
          Pattern.COMMENTS);

  @TempDir Path directory;

  @Tag("slow")
  @Test
  void everyReaderGivesSparksPartitions() throws Exception {
    String main = "dev.heddle.programs.FileCases";
    // Each engine has a directory of its own under the same name.
    String files = "/proc/self/cwd/files";
    Callable<Result> spark =
        Engines.startSpark(Files.createDirectory(directory.resolve("spark")), main, files);
    Result heddle =
        Submit.local()
            .from(Files.createDirectory(directory.resolve("heddle")))
            .jar(Engines.JAR)
            .run(main, files);
    Engines.assertSameLines(heddle, spark.call());
  }

  @Test
  void everyKeyOfSparksIsJudgedAndEveryDefaultAccepted() throws Exception {
    List<String> entries =
        Engines.startSpark(directory, "dev.heddle.programs.DeclaredKeys").call().succeeded();

    assertThat(entries).hasSizeGreaterThan(600);
    assertThat(entries.stream().map(entry -> entry.substring(0, entry.indexOf('='))))
        .filteredOn(key -> SettingCatalog.declarationOf(key).isEmpty())
        .filteredOn(key -> !HARMLESS.matcher(key).matches())
        .isEmpty();

    Path defaults =
        Files.write(
            directory.resolve("defaults.conf"),
            entries.stream().filter(entry -> !entry.matches(".*=(<.*)?")).toList());
    Result accepted =
        Submit.local().flags("--dry-run", "--properties-file", defaults).run(getClass());
    assertThat(accepted.succeeded()).isNotEmpty();
    assertThat(accepted.stderr()).doesNotContain("is not a setting");
  }
}
