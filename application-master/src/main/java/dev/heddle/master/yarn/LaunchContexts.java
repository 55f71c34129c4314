package dev.heddle.master.yarn;

import static dev.heddle.bootstrap.jvm.RuntimeLayout.CONTAINER_DIRECTORY;

import dev.heddle.bootstrap.jvm.AddedJars;
import dev.heddle.bootstrap.jvm.Arrangement;
import dev.heddle.bootstrap.jvm.JvmOptions;
import dev.heddle.bootstrap.jvm.RuntimeLayout;
import dev.heddle.bootstrap.loading.ApplicationFiles;
import dev.heddle.bootstrap.logging.RollingOutput;
import dev.heddle.bootstrap.settings.ApplicationSettings;
import dev.heddle.bootstrap.settings.JvmSettings;
import dev.heddle.bootstrap.settings.ScalaVersion;
import dev.heddle.bootstrap.settings.Setting;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.bootstrap.settings.YarnSettings;
import dev.heddle.executor.process.ContainerCredentials;
import java.io.IOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.records.ContainerLaunchContext;
import org.apache.hadoop.yarn.api.records.LocalResource;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/** Tells NodeManagers how to start an application's containers. */
public final class LaunchContexts {
  /** What the client's configuration directories are called in a container. */
  public static final String CONFIGURATION_DIRECTORY = "__spark_conf__";

  private static final String JAVA = "'${JAVA_HOME:+$JAVA_HOME/bin/}java' \\$shared";
  private static final String TO_LOGS = " 1>>'<LOG_DIR>/stdout' 2>>'<LOG_DIR>/stderr'";

  private final Settings settings;
  private final ScalaVersion scala;
  private final Arrangement arrangement;
  private final List<ContainerFile> files;
  private final String applicationId;
  private final URI stagingDirectory;
  private final Configuration configuration;

  public LaunchContexts(
      Settings settings,
      List<ContainerFile> files,
      String applicationId,
      URI stagingDirectory,
      Configuration configuration) {
    this.settings = settings;
    this.scala = settings.find(ApplicationSettings.SCALA_VERSION).orElse(ScalaVersion.V2_13);
    this.arrangement = Arrangement.current().with(scala);
    this.files = files;
    this.applicationId = applicationId;
    this.stagingDirectory = stagingDirectory;
    this.configuration = configuration;
  }

  /**
   * Runs the ApplicationMaster and then, if its program called System.exit, the exit reporter.
   *
   * @param choice a class and its arguments, which run first if the settings name no Scala version
   */
  public ContainerLaunchContext applicationMaster(Credentials credentials, List<String> choice)
      throws IOException {
    Map<String, String> variables = settings.family(JvmSettings.DRIVER_ENVIRONMENT);
    ContainerSize size = ContainerSize.ofDriver(settings);
    List<String> options =
        forWork(
            options(JvmOptions.ofDriver(settings), "driver", variables),
            size,
            JvmSettings.DRIVER_OWN_PROCESSORS);
    // The exit reporter may need the driver's system properties, such as the path of krb5.conf.
    List<String> properties = new ArrayList<>(JvmOptions.ofDriver(settings));
    properties.removeIf(option -> !option.startsWith("-D"));
    List<String> reporterOptions = forErrand(options(properties, "driver", variables), size);
    String command =
        java(options, ApplicationMaster.class.getName())
            + TO_LOGS
            + "; status=\\$?; if [ -e "
            + ExitReporter.HANDOVER_FILE
            + " ]; then "
            + java(reporterOptions, ExitReporter.class.getName())
            + " \\$status"
            + TO_LOGS
            + "; fi; exit \\$status";
    if (!settings.contains(ApplicationSettings.SCALA_VERSION)) {
      command =
          java(
                  forErrand(options(List.of(), "driver", variables), size),
                  choice.toArray(new String[0]))
              + TO_LOGS
              + switchTo(scala.other())
              + command;
    }
    return context(
        command,
        variables,
        JvmSettings.DRIVER_CLASS_PATH,
        settings.get(JvmSettings.DRIVER_LIBRARY_PATH),
        credentials);
  }

  /** Changes the class path and its archive, if the last command's exit status asks for it. */
  private static String switchTo(ScalaVersion chosen) {
    return "; if [ \\$? = %d ]; then CLASSPATH=%s/%s:\\${CLASSPATH#*:}; %s fi; "
        .formatted(
            chosen.exitStatus(),
            CONTAINER_DIRECTORY,
            RuntimeLayout.mainJar(chosen),
            findSharedClasses(chosen));
  }

  /** Shell code that names the class archive if it exists. A missing one turns off the JDK's. */
  private static String findSharedClasses(ScalaVersion scala) {
    String archive = CONTAINER_DIRECTORY + "/" + RuntimeLayout.containerClasses(scala);
    return "shared=; [ -f " + archive + " ] && shared=-XX:SharedArchiveFile=" + archive + ";";
  }

  ContainerLaunchContext executor(
      String driverAddress, int executorId, String host, Credentials credentials)
      throws IOException {
    Map<String, String> variables = settings.family(JvmSettings.EXECUTOR_ENVIRONMENT);
    ContainerSize size = ContainerSize.ofExecutor(settings);
    String id = Integer.toString(executorId);
    List<String> options =
        forWork(
            options(JvmOptions.ofExecutor(settings), id, variables),
            size,
            JvmSettings.EXECUTOR_OWN_PROCESSORS);
    String command =
        java(options, "dev.heddle.executor.process.ExecutorMain", driverAddress, id, host);
    return context(
        "exec " + command + TO_LOGS,
        variables,
        JvmSettings.EXECUTOR_CLASS_PATH,
        settings.get(JvmSettings.EXECUTOR_LIBRARY_PATH),
        credentials);
  }

  private List<String> forWork(JvmOptions jvm, ContainerSize size, Setting<Boolean> ownProcessors) {
    List<String> options = new ArrayList<>(jvm.within(size.limits()));
    if (settings.get(ownProcessors)) {
      options.add("-XX:ActiveProcessorCount=" + size.cores());
    }
    options.addAll(jvm.forWork(arrangement, size.heap(), size.heap(), size.cores()));
    return options;
  }

  /** Without a limit, the JVM would reserve a quarter of the host's memory. */
  private static List<String> forErrand(JvmOptions jvm, ContainerSize size) {
    List<String> options = new ArrayList<>(jvm.within(size.limits()));
    options.add("-Xmx" + size.heap() + "m");
    options.addAll(jvm.forErrand());
    return options;
  }

  private JvmOptions options(List<String> given, String executorId, Map<String, String> variables) {
    List<String> options = new ArrayList<>(arrangement.containerOptions());
    options.add("-Djava.io.tmpdir={{PWD}}/tmp");
    options.add("-D" + ApplicationFiles.IN_CONTAINER + "=true");
    options.add("-D" + RollingOutput.LOG_DIRECTORY + "=<LOG_DIR>");
    for (String option : given) {
      options.add(
          option.replace("{{APP_ID}}", applicationId).replace("{{EXECUTOR_ID}}", executorId));
    }
    return new JvmOptions(options, variables);
  }

  private static String java(List<String> options, String... mainAndArguments) {
    List<String> words = new ArrayList<>(options);
    words.addAll(List.of(mainAndArguments));
    StringBuilder command = new StringBuilder(JAVA);
    for (String word : words) {
      command.append(' ').append(LaunchScript.word(word));
    }
    return command.toString();
  }

  private Map<String, String> environment(
      Map<String, String> variables, Setting<String> extraClassPath) throws IOException {
    Map<String, String> given = new HashMap<>(variables);
    given.putIfAbsent("HADOOP_USER_NAME", UserGroupInformation.getCurrentUser().getUserName());
    given.putIfAbsent("SPARK_USER", UserGroupInformation.getCurrentUser().getShortUserName());
    given.put("SPARK_YARN_STAGING_DIR", new Path(stagingDirectory).toString());
    given.putIfAbsent(
        "SPARK_DIST_CLASSPATH", System.getenv().getOrDefault("SPARK_DIST_CLASSPATH", ""));
    boolean hasAddedJars =
        files.stream().anyMatch(file -> file.name().equals(AddedJars.CONTAINER_DIRECTORY));
    List<String> classPath =
        new ArrayList<>(
            List.of(
                hasAddedJars ? AddedJars.CONTAINER_DIRECTORY + "/*" : "",
                ".",
                CONFIGURATION_DIRECTORY,
                given.getOrDefault("CLASSPATH", ""),
                given.getOrDefault("SPARK_DIST_CLASSPATH", "")));
    if (settings.find(YarnSettings.CLUSTER_CLASS_PATH).orElse(arrangement.homeLacksHadoop())) {
      classPath.addAll(
          List.of(
              configuration.getTrimmedStrings(
                  YarnConfiguration.YARN_APPLICATION_CLASSPATH,
                  YarnConfiguration.DEFAULT_YARN_APPLICATION_CLASSPATH)));
      classPath.addAll(
          List.of(
              configuration.getTrimmedStrings(
                  MRJobConfig.MAPREDUCE_APPLICATION_CLASSPATH,
                  MRJobConfig.DEFAULT_MAPREDUCE_APPLICATION_CLASSPATH.split(",", -1))));
    }
    given.put(
        "CLASSPATH",
        onNode(arrangement.containerClassPath(settings.get(extraClassPath), classPath)));
    given.replaceAll((name, value) -> LaunchScript.value(value));
    return given;
  }

  /** Paths of the submitting machine as the nodes know them. */
  private String onNode(String paths) {
    String gateway = settings.find(YarnSettings.GATEWAY_PATH).orElse("");
    return gateway.isEmpty()
        ? paths
        : paths.replace(gateway, settings.find(YarnSettings.REPLACEMENT_PATH).orElse(gateway));
  }

  private ContainerLaunchContext context(
      String command,
      Map<String, String> variables,
      Setting<String> extraClassPath,
      String libraryPath,
      Credentials credentials)
      throws IOException {
    Map<String, LocalResource> resources = new HashMap<>();
    List<String> commands = new ArrayList<>();
    // These exports build on the node's values, which the environment map would replace. With no
    // locale at all, Java 17 turns everything beyond ASCII into question marks.
    commands.add("export LANG=\\${LANG:-C.UTF-8};");
    // Hadoop's scripts set the same limit. Otherwise glibc reserves up to 512 MiB for each of the
    // host's cores.
    commands.add("export MALLOC_ARENA_MAX=\\${MALLOC_ARENA_MAX:-4};");
    if (!libraryPath.isEmpty()) {
      commands.add(
          "export LD_LIBRARY_PATH="
              + LaunchScript.expandingWord(onNode(libraryPath))
              + ":\\$LD_LIBRARY_PATH;");
    }
    boolean shares = arrangement.sharesClassesWith(settings.get(extraClassPath));
    commands.add(shares ? findSharedClasses(scala) : "shared=;");
    for (ContainerFile file : files) {
      if (file.kind() == ContainerFile.Kind.ON_NODE) {
        String source = LaunchScript.word(onNode(file.source().getPath()));
        commands.add("ln -s -- " + source + " " + LaunchScript.word(file.name()) + ";");
      } else {
        resources.put(file.name(), file.localResource());
      }
    }
    commands.add(command);

    return ContainerLaunchContext.newInstance(
        resources,
        environment(variables, extraClassPath),
        commands,
        null,
        ByteBuffer.wrap(ContainerCredentials.toBytes(credentials)),
        AccessLists.of(settings));
  }
}
