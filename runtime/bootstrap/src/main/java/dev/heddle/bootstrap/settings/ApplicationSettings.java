package dev.heddle.bootstrap.settings;

import static dev.heddle.bootstrap.settings.SettingType.BOOLEAN;
import static dev.heddle.bootstrap.settings.SettingType.LIST;
import static dev.heddle.bootstrap.settings.SettingType.TEXT;
import static dev.heddle.bootstrap.settings.SettingType.oneOf;

import java.util.List;
import java.util.regex.Pattern;

/** What runs, and what travels with it. */
public final class ApplicationSettings {
  public static final Setting<Master> MASTER =
      new Setting<>(
          "spark.master",
          new SettingType<>(
              "yarn, local, local[N], local[*] or local[N,F], with N and F at least 1",
              Master::parse),
          null,
          "Where the application runs. spark-submit defaults to local[*].");
  public static final Setting<String> DEPLOY_MODE =
      new Setting<>(
          "spark.submit.deployMode",
          oneOf("client", "cluster"),
          "client",
          "Whether the driver runs in the submitting JVM or in a YARN container.");
  public static final Setting<String> NAME =
      new Setting<>(
          "spark.app.name",
          TEXT,
          null,
          "The application's name. spark-submit defaults to the main class.");
  public static final Setting<String> ENGINE =
      new Setting<>(
          "spark.heddle.engine",
          oneOf("auto", "heddle", "spark"),
          "auto",
          "What runs the application. With auto, one that Heddle may not run faithfully goes to the Spark home's spark-submit. Too late to set in code.");
  public static final Setting<ScalaVersion> SCALA_VERSION =
      new Setting<>(
          "spark.heddle.scalaVersion",
          new SettingType<>("2.12 or 2.13", ScalaVersion::parse),
          null,
          "The Scala library to run with. Unset, it is the one that the application's jars show,"
              + " else the Spark home's, else 2.13. Too late to set in code.");
  public static final Setting<String> SPARK_HOME =
      new Setting<>(
          "spark.heddle.sparkHome",
          TEXT,
          null,
          "An installation of Spark, which lends its libraries, its configuration and, for jars that"
              + " show none, its Scala version. Unset, it is the caller's SPARK_HOME. Too late to"
              + " set in code.");
  public static final Setting<String> SPARK_LIBRARIES =
      new Setting<>(
          "spark.heddle.sparkLibraries",
          oneOf("auto", "true", "false"),
          "auto",
          "Whether the Spark home's jars are on the class path. With auto, they are if the"
              + " application's code or settings need them. Too late to set in code.");
  public static final Setting<List<String>> JARS =
      new Setting<>(
          "spark.jars", LIST, "", "Jars for the class path of the driver and the executors.");
  public static final Setting<List<String>> FILES =
      new Setting<>(
          "spark.files",
          LIST,
          "",
          "Files for each container's working directory and SparkFiles.get; path#name renames"
              + " one.");
  public static final Setting<List<String>> ARCHIVES =
      new Setting<>(
          "spark.archives",
          LIST,
          "",
          "Like spark.files, but unpacked: .zip, .jar, .tar, .tar.gz or .tgz.");
  public static final Setting<List<String>> PACKAGES =
      new Setting<>(
          "spark.jars.packages",
          LIST,
          "",
          "Maven coordinates, group:artifact:version, added with their dependencies to the jars.");
  public static final Setting<List<String>> EXCLUDED_PACKAGES =
      new Setting<>(
          "spark.jars.excludes", LIST, "", "Dependencies to leave out, as group:artifact.");
  public static final Setting<List<String>> REPOSITORIES =
      new Setting<>(
          "spark.jars.repositories",
          LIST,
          "",
          "Maven repositories to search before Maven Central.");
  public static final Setting<String> IVY_DIRECTORY =
      new Setting<>("spark.jars.ivy", TEXT, null, "Where packages are cached. Unset, ~/.ivy2.5.2.");
  public static final Setting<String> IVY_SETTINGS =
      new Setting<>(
          "spark.jars.ivySettings",
          TEXT,
          null,
          "An Ivy settings file that replaces the default repositories.");
  public static final Setting<String> HADOOP =
      new Setting<>(
          "spark.hadoop.*", TEXT, null, "Sets the rest of the key in the Hadoop configuration.");
  public static final Setting<Pattern> REDACTION =
      new Setting<>(
          "spark.redaction.regex",
          new SettingType<>("a regular expression", Pattern::compile),
          "(?i)secret|password|token|(access|account|encryption|private)[._]?key|credential",
          "Settings whose key or value matches are masked when printed.");
  public static final Setting<List<String>> CONTAINER_JARS =
      new Setting<>(
          "spark.heddle.containerJars",
          LIST,
          "",
          "Set by Heddle: the application's jars, relative to a container's working directory.");
  public static final Setting<Boolean> EXIT_AFTER_MAIN =
      new Setting<>(
          "spark.submit.callSystemExitOnMainExit",
          BOOLEAN,
          "false",
          "Whether the JVM exits when main returns, without waiting for other threads. Too late to set in code.");

  private ApplicationSettings() {}
}
