package dev.heddle.yarn.home;

import dev.heddle.bootstrap.jvm.Arrangement;
import dev.heddle.bootstrap.jvm.Arrangement.Borrowing;
import dev.heddle.bootstrap.loading.ExtraClassPath;
import dev.heddle.bootstrap.settings.ApplicationSettings;
import dev.heddle.bootstrap.settings.InvalidSettingException;
import dev.heddle.bootstrap.settings.JvmSettings;
import dev.heddle.bootstrap.settings.ScalaVersion;
import dev.heddle.bootstrap.settings.Setting;
import dev.heddle.bootstrap.settings.SettingCatalog;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.bootstrap.settings.SparkHome;
import dev.heddle.yarn.version.CallersHome;
import dev.heddle.yarn.version.ScalaChoice;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The arrangement of a submission. It reads only files on this machine. */
public final class HomeChoice {
  private static final Setting<String> FORCED = ApplicationSettings.SPARK_LIBRARIES;
  private static final List<String> SESSION_EXTENSIONS =
      List.of("spark.sql.extensions", "spark.sql.queryExecutionListeners");

  private static final Pattern KERBEROS =
      Pattern.compile("hadoop.security.authentication</name>\\s*<value>\\s*(?i:kerberos)");

  private final List<String> jarAndArguments;
  private final String mainClass;
  private final Settings settings;
  private final Map<String, String> environment;
  private final Optional<SparkHome> home;

  /**
   * @param mainClass empty for the one that the jar's manifest names
   */
  public HomeChoice(
      List<String> jarAndArguments,
      String mainClass,
      Settings settings,
      Map<String, String> environment) {
    this.jarAndArguments = jarAndArguments;
    this.mainClass = mainClass;
    this.settings = settings;
    this.environment = environment;
    this.home = CallersHome.find(settings, environment);
    if (home.isEmpty() && isForced()) {
      throw new InvalidSettingException(
          FORCED.key() + " is true, but there is no Spark home. " + SparkHome.REMEDY);
    }
  }

  private boolean isForced() {
    return settings.get(FORCED).equals("true");
  }

  /** Whether the choice could be anything but Heddle alone. */
  public boolean mayBorrow() {
    return home.isPresent() && !settings.get(FORCED).equals("false");
  }

  /** Heddle alone, for when no jar can be read. */
  public Arrangement alone() {
    return Arrangement.alone(
        settings.find(ApplicationSettings.SCALA_VERSION).orElse(ScalaVersion.V2_13), home);
  }

  /** Empty if jars must first be fetched. Refuses jars that do not fit one Scala version. */
  public Optional<Arrangement> make() throws IOException {
    ScalaChoice jars = new ScalaChoice(jarAndArguments.get(0), mainClass, settings);
    Optional<ScalaVersion> scala = jars.make(environment);
    if (!mayBorrow()) {
      return scala.isPresent()
          ? Optional.of(Arrangement.alone(scala.get(), home))
          : Optional.empty();
    }
    return decide(scala.orElse(home.orElseThrow().scala()), jars);
  }

  /** The choice once all jars are on this machine. The driver's JVM makes the refusals. */
  public Arrangement makeFromCopies() throws IOException {
    ScalaChoice jars = new ScalaChoice(jarAndArguments.get(0), mainClass, settings);
    ScalaVersion scala =
        settings.find(ApplicationSettings.SCALA_VERSION).orElse(jars.preference(environment));
    Arrangement alone = Arrangement.alone(scala, home);
    return mayBorrow() ? decide(scala, jars).orElse(alone) : alone;
  }

  private Optional<Arrangement> decide(ScalaVersion scala, ScalaChoice jars) throws IOException {
    SparkHome lender = home.orElseThrow();
    if (!isForced()) {
      List<Path> paths = new ArrayList<>(jars.jarsAtHand());
      boolean hasApplicationJar = !paths.isEmpty();
      paths.addAll(ExtraClassPath.entries(settings.get(JvmSettings.DRIVER_CLASS_PATH)));
      try (Needs needs = new Needs(scala, paths, lender, sessionIsExtended())) {
        if (!needs.existFor(mainClass, namedClasses(needs))
            && !(needs.existUnderKerberos() && KERBEROS.matcher(coreSite()).find())) {
          // Lending gives the home's versions without the slower start of Spark's libraries.
          Borrowing borrowing =
              needs.metOtherVersion() ? Borrowing.THIRD_PARTY_JARS : Borrowing.NOTHING;
          return hasApplicationJar && (jars.seesAll() || !needs.metUnknownClass())
              ? Optional.of(new Arrangement(scala, borrowing, home))
              : Optional.empty();
        }
      }
    }
    Optional<String> objection = Fitness.objection(lender, scala, environment);
    if (objection.isPresent() && isForced()) {
      throw new InvalidSettingException(
          "%s is true, but the Spark home %s. Name another home, or remove the setting."
              .formatted(FORCED.key(), objection.get()));
    }
    Borrowing borrowing = objection.isEmpty() ? Borrowing.LIBRARIES : Borrowing.THIRD_PARTY_JARS;
    return Optional.of(new Arrangement(scala, borrowing, home));
  }

  private boolean sessionIsExtended() {
    for (String key : SESSION_EXTENSIONS) {
      if (!settings.asMap().getOrDefault(key, "").isBlank()) {
        return true;
      }
    }
    return false;
  }

  /** What the arguments, the settings, and the site's file system lead to. */
  private List<String> namedClasses(Needs needs) throws IOException {
    List<String> names = new ArrayList<>();
    for (String argument : jarAndArguments) {
      names.addAll(Names.in(argument));
    }
    for (Map.Entry<String, String> setting : settings.asMap().entrySet()) {
      for (String name : Names.in(setting.getValue())) {
        // A site's defaults also name classes for SQL and for servers, which the job may not use.
        if (needs.isInApplicationJar(name)
            || SettingCatalog.declarationOf(setting.getKey()).isPresent()) {
          names.add(name);
        }
      }
    }
    names.addAll(Names.fileSystemsIn(coreSite()));
    return names;
  }

  private String coreSite() throws IOException {
    Path site = Path.of(environment.getOrDefault("HADOOP_CONF_DIR", ""), "core-site.xml");
    return Files.isReadable(site) ? Files.readString(site, StandardCharsets.ISO_8859_1) : "";
  }
}
