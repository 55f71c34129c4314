package dev.heddle.integration.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs the real spark-submit script, untouched by the developer's own Spark settings. */
public final class Submit {
  /** The three ways to run, for parameterized tests. */
  public enum Mode {
    LOCAL,
    CLIENT,
    CLUSTER
  }

  private static final Path RUNS = Path.of("target/submissions").toAbsolutePath();

  private final List<String> flags = new ArrayList<>();
  private final Map<String, String> environment = new HashMap<>();
  private String jar = Jars.ofTestClasses().toString();
  private Path directory = RUNS;
  private Path terminal;
  private Path script = Cluster.HOME.resolve("scripts/spark-submit");
  private List<String> wrapper = List.of();
  private Cluster cluster;
  private boolean mayHandOver;

  private Submit() {}

  /** With no flags at all. */
  public static Submit plain() {
    return new Submit();
  }

  public static Submit local() {
    return plain().flags("--master", "local[2]");
  }

  /** With one executor unless a flag says otherwise. */
  public static Submit client() {
    return on(Cluster.get());
  }

  public static Submit on(Cluster cluster) {
    Submit submit =
        plain()
            .environment("HADOOP_CONF_DIR", cluster.configurationDirectory())
            .flags("--master", "yarn");
    submit.cluster = cluster;
    return submit;
  }

  public static Submit cluster() {
    return client().flags("--deploy-mode", "cluster");
  }

  public static Submit in(Mode mode) {
    return switch (mode) {
      case LOCAL -> local();
      case CLIENT -> client();
      case CLUSTER -> cluster();
    };
  }

  public Submit flags(Object... words) {
    for (Object word : words) {
      flags.add(word.toString());
    }
    return this;
  }

  public Submit conf(String key, Object value) {
    return flags("--conf", key + "=" + value);
  }

  public Submit environment(String name, Object value) {
    environment.put(name, value.toString());
    return this;
  }

  /** Replaces the default application jar, which holds all the test classes. */
  public Submit jar(Path applicationJar) {
    return jar(applicationJar.toString());
  }

  public Submit jar(String address) {
    jar = address;
    return this;
  }

  /** Without this, a job that goes to Spark unasked fails the test, which would prove nothing. */
  public Submit mayHandOver() {
    mayHandOver = true;
    return this;
  }

  public Submit script(Path sparkSubmit) {
    script = sparkSubmit;
    return this;
  }

  /** Runs as the argument of this command. */
  public Submit under(List<String> command) {
    wrapper = command;
    return this;
  }

  /** Runs under script(1), which gives it a terminal and copies the screen to standard output. */
  public Submit onTerminal(Path program) {
    terminal = program;
    return this;
  }

  public Submit from(Path workingDirectory) {
    directory = workingDirectory;
    return this;
  }

  public Result run(Class<?> main, String... arguments) {
    return run(main.getName(), arguments);
  }

  public Result run(String mainClass, String... arguments) {
    return start(mainClass, arguments).result();
  }

  /** Runs with the flags alone. */
  public Result run() {
    return start().result();
  }

  public Running start(Class<?> main, String... arguments) {
    return start(main.getName(), arguments);
  }

  public Running start(String mainClass, String... arguments) {
    return flags("--class", mainClass, jar).flags((Object[]) arguments).start();
  }

  private Running start() {
    try {
      Path run = Files.createTempDirectory(Files.createDirectories(RUNS), "run-");
      // A process that was started in the background ignores Ctrl-C, and so would its children.
      List<String> command = new ArrayList<>(List.of("env", "--default-signal=INT"));
      command.addAll(wrapper);
      command.add(script.toString());
      command.addAll(flags);
      if (terminal != null) {
        command =
            List.of(
                terminal.toString(), "-qefc", "'" + String.join("' '", command) + "'", "/dev/null");
      }
      ProcessBuilder builder = new ProcessBuilder(command).directory(directory.toFile());
      builder
          .environment()
          .keySet()
          .removeIf(name -> name.matches("(SPARK|HADOOP|YARN|AWS)_.*|MASTER|DEPLOY_MODE"));
      builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
      builder.environment().put("SPARK_CONF_DIR", run.resolve("no-configuration").toString());
      // Archiving the classes of a Spark home takes longer than it saves a few runs.
      builder.environment().put("HEDDLE_SHARE_CLASSES", "false");
      builder.environment().putAll(environment);
      Path stdout = run.resolve("stdout");
      Path stderr = run.resolve("stderr");
      builder.redirectOutput(stdout.toFile()).redirectError(stderr.toFile());
      return new Running(
          builder.start(), stdout, stderr, flags.contains("cluster") ? cluster : null, mayHandOver);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
