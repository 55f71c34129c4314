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
import dev.heddle.bootstrap.settings.YarnSettings;
import dev.heddle.driver.files.Resource;
import dev.heddle.master.yarn.ContainerSize;
import dev.heddle.yarn.preflight.Decision;
import java.util.List;
import java.util.Locale;
import java.util.Map;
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
                   spark-submit --check [options] JAR...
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

  static String engine(Decision decision) {
    return "Engine: %s%nWhy: %s%n".formatted(decision.engine(), decision.summary());
  }

  /** Lines on what the application would borrow, or nothing if there is no Spark home. */
  private static String home(Arrangement arrangement) {
    String borrowed = arrangement.borrowing().name().toLowerCase(Locale.ROOT).replace('_', ' ');
    return arrangement
        .home()
        .map(
            home ->
                "Spark home: %s, in %s%nBorrowed from it: %s%n"
                    .formatted(home, home.jars().getParent(), borrowed))
        .orElse("");
  }

  static String dryRun(
      UserProgram program,
      Settings settings,
      Map<String, String> origins,
      Arrangement arrangement) {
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
    text.append(home(arrangement));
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
