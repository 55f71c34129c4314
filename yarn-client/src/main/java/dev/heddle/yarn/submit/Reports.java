package dev.heddle.yarn.submit;

import dev.heddle.bootstrap.jvm.Arrangement;
import dev.heddle.bootstrap.loading.UserProgram;
import dev.heddle.bootstrap.settings.ApplicationSettings;
import dev.heddle.bootstrap.settings.Master;
import dev.heddle.bootstrap.settings.Redaction;
import dev.heddle.bootstrap.settings.ResourceSettings;
import dev.heddle.bootstrap.settings.Setting;
import dev.heddle.bootstrap.settings.SettingCatalog;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.bootstrap.settings.SparkHome;
import dev.heddle.bootstrap.settings.YarnSettings;
import dev.heddle.driver.files.Resource;
import dev.heddle.master.yarn.ContainerSize;
import dev.heddle.yarn.home.HomeChoice;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** The text of --help, --version, --verbose and --dry-run. */
final class Reports {
  private Reports() {}

  static String help() {
    StringBuilder text =
        new StringBuilder(
            """
            Usage: spark-submit [options] APP_JAR [app arguments]
                   spark-submit --check JAR...
                   spark-submit --status ID | --logs ID | --kill ID

            Options:
            """);
    for (Flag flag : Flag.values()) {
      if (!flag.meaning.isEmpty()) {
        String shortForm = flag.spellings.size() > 1 ? ", " + flag.spellings.get(1) : "";
        String fallback = flag.setting == null ? null : flag.setting.defaultText();
        text.append(
                "  %s%n      %s"
                    .formatted((flag + shortForm + " " + flag.valueName).strip(), flag.meaning))
            .append(
                fallback == null || fallback.isEmpty() ? "\n" : " Default: " + fallback + ".\n");
      }
    }
    return text.toString();
  }

  /** Tools such as Livy take the rest of the line after the first "version" for Spark's. */
  static String version() {
    return "Heddle %s, for the RDD API of Spark version %s%nUsing Scala version %s, Java %s%n"
        .formatted(
            Reports.class.getPackage().getImplementationVersion(),
            Arrangement.current().sparkRelease(),
            scala.util.Properties.versionNumberString(),
            Runtime.version());
  }

  static String verbose(UserProgram program, Settings settings, List<Resource> resources) {
    StringBuilder text =
        new StringBuilder("Main class:\n" + program.mainClass() + "\nArguments:\n");
    program.arguments().forEach(argument -> text.append(argument).append('\n'));
    text.append("System properties:\nSPARK_SUBMIT -> true\n");
    Redaction.apply(settings).forEach((key, value) -> text.append(key + " -> " + value + "\n"));
    text.append("Classpath elements:\n");
    for (Resource resource : resources) {
      if (resource.kind() == Resource.Kind.JAR) {
        text.append(Redaction.addresses(resource.location().toString())).append('\n');
      }
    }
    return text.toString();
  }

  /** A line on what the application would borrow, or nothing if there is no Spark home. */
  static String home(HomeChoice choice) throws IOException {
    Optional<SparkHome> home = choice.alone().home();
    if (home.isEmpty()) {
      return "";
    }
    String borrowed =
        choice
            .make()
            .map(chosen -> chosen.borrowing().name().toLowerCase(Locale.ROOT).replace('_', ' '))
            .orElse("chosen once the jars are fetched");
    return "Spark home: %s, in %s%nBorrowed from it: %s%n"
        .formatted(home.get(), home.get().jars().getParent(), borrowed);
  }

  static String dryRun(
      UserProgram program, Settings settings, Map<String, String> origins, String home) {
    SortedMap<String, String> lines = new TreeMap<>();
    for (Setting<?> setting : SettingCatalog.all()) {
      String fallback = setting.defaultText();
      if (fallback != null && !fallback.isEmpty() && !settings.contains(setting)) {
        lines.put(setting.key(), fallback + "  [default]");
      }
    }
    Redaction.apply(settings)
        .forEach(
            (key, value) ->
                lines.put(key, value + "  [" + origins.getOrDefault(key, "derived") + "]"));
    StringBuilder text = new StringBuilder("Main class: " + program.mainClass() + "\nSettings:\n");
    lines.forEach((key, line) -> text.append("  " + key + " = " + line + "\n"));
    text.append(home);
    if (settings.get(ApplicationSettings.MASTER) instanceof Master.Local local) {
      return text + "Containers: none; %d threads run in this JVM%n".formatted(local.threads());
    }
    text.append("Containers in queue " + settings.get(YarnSettings.QUEUE) + ":\n");
    if (settings.get(ApplicationSettings.DEPLOY_MODE).equals("cluster")) {
      text.append("  1 x driver: " + ContainerSize.ofDriver(settings) + "\n");
    }
    return text
        + "  %d x executor: %s%n"
            .formatted(
                settings.get(ResourceSettings.EXECUTOR_INSTANCES),
                ContainerSize.ofExecutor(settings));
  }
}
