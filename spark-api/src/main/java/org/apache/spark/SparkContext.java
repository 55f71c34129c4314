package org.apache.spark;

import dev.heddle.api.context.Application;
import dev.heddle.api.context.ApplicationInternals;
import dev.heddle.api.context.Arguments;
import dev.heddle.api.context.LocalProperties;
import dev.heddle.api.control.ClusterControl;
import dev.heddle.api.logging.Logged;
import dev.heddle.api.status.Listeners;
import dev.heddle.bootstrap.jvm.Arrangement;
import dev.heddle.bootstrap.settings.ApiSettings;
import dev.heddle.bootstrap.settings.ApplicationSettings;
import dev.heddle.bootstrap.settings.Master;
import dev.heddle.bootstrap.settings.ResourceSettings;
import dev.heddle.bootstrap.settings.SchedulerSettings;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.driver.JobProperties;
import dev.heddle.driver.files.Resource;
import dev.heddle.types.bridge.ScalaCollections;
import dev.heddle.types.language.Unchecked;
import java.io.IOException;
import java.net.URL;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.spark.api.java.JavaRDDLike;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.rdd.RDD;
import org.apache.spark.scheduler.SparkListenerInterface;
import org.apache.spark.util.AccumulatorV2;
import org.apache.spark.util.CollectionAccumulator;
import org.apache.spark.util.DoubleAccumulator;
import org.apache.spark.util.LongAccumulator;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.collection.immutable.Seq;
import scala.reflect.ClassTag;

/** A running application. A JVM has at most one at a time. */
public class SparkContext extends ContextJobs implements ClusterControl, Logged {
  private static final AtomicReference<@Nullable SparkContext> ACTIVE = new AtomicReference<>();

  private final SparkConf conf;
  private final long startTime = System.currentTimeMillis();
  private final Application application;
  private final SparkEnv env;
  private final Listeners listeners = new Listeners(this);
  private final Thread stopAtExit = new Thread(this::stop, "heddle-stop");

  public SparkContext() {
    this(new SparkConf());
  }

  public SparkContext(String master, String name, SparkConf conf) {
    this(conf.clone().setMaster(master).setAppName(name));
  }

  public SparkContext(String master, String name) {
    this(master, name, new SparkConf());
  }

  public SparkContext(String master, String name, @Nullable String home) {
    this(master, name, home, $lessinit$greater$default$4());
  }

  public SparkContext(
      String master, String name, @Nullable String home, @Nullable Seq<String> jars) {
    this(master, name, home, jars, $lessinit$greater$default$5());
  }

  public SparkContext(
      String master,
      String name,
      @Nullable String home,
      @Nullable Seq<String> jars,
      scala.collection.Map<String, String> environment) {
    this(master, name, settingsOf(home, jars, environment));
  }

  public SparkContext(SparkConf settings) {
    conf = settings.clone();
    if (TaskContext.get() != null) {
      throw Arguments.failure("SparkContext should only be created and accessed on the driver.");
    }
    if (!conf.contains(ApplicationSettings.MASTER.key())) {
      throw Arguments.failure("A master URL must be set in your configuration");
    }
    if (!conf.contains(ApplicationSettings.NAME.key())) {
      throw Arguments.failure("An application name must be set in your configuration");
    }
    ApplicationInternals.addDefaults(conf);
    synchronized (ACTIVE) {
      if (ACTIVE.get() != null) {
        throw Arguments.failure(
            "Only one SparkContext should be running in this JVM. Stop the other first, or call SparkContext.getOrCreate.");
      }
      application = new Application(new Settings(SparkEnv.valuesOf(conf)));
      env = new SparkEnv("driver", this::conf, application.loader());
      SparkEnv.set(env);
      ACTIVE.set(this);
    }
    // On YARN the application's own hooks end it, with the program's outcome.
    if (isLocal()) {
      Runtime.getRuntime().addShutdownHook(stopAtExit);
    }
    try {
      application
          .settings()
          .find(ApiSettings.CHECKPOINT_DIRECTORY)
          .ifPresent(application.checkpoints()::setDirectory);
      application.startMetrics();
      listeners.addConfigured();
    } catch (Throwable failure) {
      stop();
      throw failure;
    }
  }

  private static SparkConf settingsOf(
      @Nullable String home,
      @Nullable Seq<String> jars,
      scala.collection.Map<String, String> environment) {
    SparkConf conf = new SparkConf();
    if (home != null) {
      conf.setSparkHome(home);
    }
    if (jars != null && !ScalaCollections.toJava(jars).isEmpty()) {
      conf.setJars(jars);
    }
    ScalaCollections.toJavaMap(environment).forEach(conf::setExecutorEnv);
    return conf;
  }

  public static @Nullable String $lessinit$greater$default$3() {
    return null;
  }

  public static Seq<String> $lessinit$greater$default$4() {
    return ScalaCollections.list(List.of());
  }

  public static scala.collection.Map<String, String> $lessinit$greater$default$5() {
    return ScalaCollections.map(Map.of());
  }

  static Option<SparkContext> getActive() {
    return Option.apply(ACTIVE.get());
  }

  public static SparkContext getOrCreate() {
    return getOrCreate(new SparkConf());
  }

  public static SparkContext getOrCreate(SparkConf conf) {
    synchronized (ACTIVE) {
      SparkContext active = ACTIVE.get();
      return active == null ? new SparkContext(conf) : active;
    }
  }

  public static Option<String> jarOfClass(Class<?> type) {
    URL source = type.getResource("/" + type.getName().replace('.', '/') + ".class");
    String location = String.valueOf(source);
    String prefix = "jar:file:";
    return Option.apply(
        location.startsWith(prefix)
            ? location.substring(prefix.length(), location.indexOf('!'))
            : null);
  }

  @Override
  final SparkContext self() {
    return this;
  }

  public static Option<String> jarOfObject(Object value) {
    return jarOfClass(value.getClass());
  }

  public final Application application() {
    return application;
  }

  /** The application, which must not have stopped. */
  @Override
  public final Application running() {
    if (isStopped()) {
      throw new IllegalStateException("Cannot call methods on a stopped SparkContext.");
    }
    return application;
  }

  public void assertNotStopped() {
    running();
  }

  /** Gives back the function. If {@code checks}, it first makes sure that it can be serialized. */
  public <F> F clean(F function, boolean checks) {
    return checks ? application.checked(function) : function;
  }

  public boolean clean$default$2() {
    return true;
  }

  /** In MiB. */
  public int executorMemory() {
    return application.settings().get(ResourceSettings.EXECUTOR_MEMORY).intValue();
  }

  public SparkEnv env() {
    return env;
  }

  public SparkConf getConf() {
    return conf().clone();
  }

  /** The settings given, and those by which Spark describes a running application. */
  public SparkConf conf() {
    if (!applicationId().equals(conf.get("spark.app.id", ""))) {
      conf.set("spark.executor.id", "driver")
          .set("spark.app.startTime", Long.toString(startTime))
          .set(SchedulerSettings.DRIVER_HOST.key(), driverHost());
      application.driver().attemptId().ifPresent(id -> conf.set("spark.app.attempt.id", id));
      conf.set("spark.app.id", applicationId());
    }
    return conf;
  }

  private String driverHost() {
    try {
      return isLocal()
          ? conf.get(SchedulerSettings.DRIVER_HOST.key(), "localhost")
          : SchedulerSettings.driverHost(application.settings());
    } catch (IOException e) {
      throw Unchecked.rethrow(e);
    }
  }

  public ReadOnlySparkConf getReadOnlyConf() {
    return conf();
  }

  public String master() {
    return conf.get(ApplicationSettings.MASTER.key());
  }

  public String deployMode() {
    return application.settings().get(ApplicationSettings.DEPLOY_MODE);
  }

  public String appName() {
    return conf.get(ApplicationSettings.NAME.key());
  }

  @Override
  public boolean isLocal() {
    return application.settings().get(ApplicationSettings.MASTER) instanceof Master.Local;
  }

  public String applicationId() {
    return application.driver().applicationId();
  }

  public Option<String> applicationAttemptId() {
    return Option.apply(application.driver().attemptId().orElse(null));
  }

  public long startTime() {
    return startTime;
  }

  public String version() {
    return Arrangement.current().sparkRelease();
  }

  public String sparkUser() {
    try {
      String given = System.getenv("SPARK_USER");
      return given == null ? UserGroupInformation.getCurrentUser().getShortUserName() : given;
    } catch (IOException e) {
      throw Unchecked.rethrow(e);
    }
  }

  public Option<String> getSparkHome() {
    return Option.apply(conf.get("spark.home", System.getenv("SPARK_HOME")));
  }

  public int defaultParallelism() {
    return running().driver().defaultParallelism();
  }

  public int defaultMinPartitions() {
    return Math.min(defaultParallelism(), 2);
  }

  public Configuration hadoopConfiguration() {
    return application.hadoop().handOut();
  }

  public void setLogLevel(String level) {
    dev.heddle.bootstrap.logging.Logging.setLevel(level);
  }

  public <T> Broadcast<T> broadcast(T value, @Nullable ClassTag<T> tag) {
    Arguments.require(
        !(value instanceof RDD || value instanceof JavaRDDLike),
        "Can not directly broadcast RDDs; instead, call collect() and broadcast the result.");
    return running().driver().broadcast(value);
  }

  /** For a large value that the driver seldom reads again, and so need not keep decoded. */
  public <T> Broadcast<T> broadcastInternal(T value, boolean serializedOnly, ClassTag<T> tag) {
    return serializedOnly && !isLocal()
        ? running().driver().broadcasts().publishEncoded(value)
        : broadcast(value, tag);
  }

  public void register(AccumulatorV2<?, ?> accumulator) {
    register(accumulator, null);
  }

  public void register(AccumulatorV2<?, ?> accumulator, @Nullable String name) {
    accumulator.register(this, Option.apply(name), false);
  }

  private <A extends AccumulatorV2<?, ?>> A registered(A accumulator, @Nullable String name) {
    register(accumulator, name);
    return accumulator;
  }

  public LongAccumulator longAccumulator() {
    return longAccumulator(null);
  }

  public LongAccumulator longAccumulator(@Nullable String name) {
    return registered(new LongAccumulator(), name);
  }

  public DoubleAccumulator doubleAccumulator() {
    return doubleAccumulator(null);
  }

  public DoubleAccumulator doubleAccumulator(@Nullable String name) {
    return registered(new DoubleAccumulator(), name);
  }

  public <T> CollectionAccumulator<T> collectionAccumulator() {
    return collectionAccumulator(null);
  }

  public <T> CollectionAccumulator<T> collectionAccumulator(@Nullable String name) {
    return registered(new CollectionAccumulator<>(), name);
  }

  public void addSparkListener(SparkListenerInterface listener) {
    listeners.add(listener);
  }

  public void removeSparkListener(SparkListenerInterface listener) {
    listeners.remove(listener);
  }

  final Listeners listeners() {
    return listeners;
  }

  public SparkStatusTracker statusTracker() {
    return new SparkStatusTracker(this);
  }

  public void addFile(String path) {
    addFile(path, false);
  }

  public void addFile(String path, boolean recursive) {
    running().files().addFile(path, recursive);
  }

  public void addJar(String path) {
    running().files().addJar(path);
  }

  public void addArchive(String path) {
    running().files().addArchive(path);
  }

  public Seq<String> listFiles() {
    return ScalaCollections.list(application.files().list(Resource.Kind.FILE));
  }

  public Seq<String> listArchives() {
    return ScalaCollections.list(application.files().list(Resource.Kind.ARCHIVE));
  }

  public Seq<String> listJars() {
    return ScalaCollections.list(application.files().list(Resource.Kind.JAR));
  }

  public Seq<String> files() {
    return ScalaCollections.list(application.settings().get(ApplicationSettings.FILES));
  }

  public Seq<String> archives() {
    return ScalaCollections.list(application.settings().get(ApplicationSettings.ARCHIVES));
  }

  public Seq<String> jars() {
    return ScalaCollections.list(application.settings().get(ApplicationSettings.JARS));
  }

  /** The UI's address without the token that opens the page, since programs log it. */
  public Option<String> uiWebUrl() {
    return Option.apply(application.monitor().uiAddress().orElse(null));
  }

  public void setCheckpointDir(String directory) {
    application.checkpoints().setDirectory(directory);
  }

  public Option<String> checkpointDir() {
    return getCheckpointDir();
  }

  public Option<String> getCheckpointDir() {
    return Option.apply(application.checkpoints().directory());
  }

  public InheritableThreadLocal<Properties> localProperties() {
    return application.properties().ofThreads();
  }

  public Properties getLocalProperties() {
    return localProperties().get();
  }

  public void setLocalProperties(Properties properties) {
    localProperties().set(properties);
  }

  public void setLocalProperty(String key, @Nullable String value) {
    application.properties().set(key, value);
  }

  public @Nullable String getLocalProperty(String key) {
    return getLocalProperties().getProperty(key);
  }

  public void setCallSite(String site) {
    setLocalProperty(LocalProperties.CALL_SITE, site);
  }

  public void clearCallSite() {
    setLocalProperty(LocalProperties.CALL_SITE, null);
  }

  public void setJobDescription(@Nullable String description) {
    setLocalProperty(JobProperties.DESCRIPTION, description);
  }

  public void setJobGroup(String group, String description, boolean interruptOnCancel) {
    setLocalProperty(JobProperties.GROUP, group);
    setJobDescription(description);
    setInterruptOnCancel(interruptOnCancel);
  }

  public boolean setJobGroup$default$3() {
    return false;
  }

  public void clearJobGroup() {
    setLocalProperty(JobProperties.GROUP, null);
    setJobDescription(null);
    setLocalProperty(JobProperties.INTERRUPT_ON_CANCEL, null);
  }

  public void setInterruptOnCancel(boolean interrupt) {
    setLocalProperty(JobProperties.INTERRUPT_ON_CANCEL, Boolean.toString(interrupt));
  }

  public void addJobTag(String tag) {
    application.properties().setTag(tag, true);
  }

  public void removeJobTag(String tag) {
    application.properties().setTag(tag, false);
  }

  public void addJobTags(scala.collection.immutable.Set<String> tags) {
    validTags(tags).forEach(this::addJobTag);
  }

  public void removeJobTags(scala.collection.immutable.Set<String> tags) {
    validTags(tags).forEach(this::removeJobTag);
  }

  private static List<String> validTags(scala.collection.immutable.Set<String> tags) {
    return ScalaCollections.toJava(tags).stream().map(LocalProperties::validTag).toList();
  }

  public scala.collection.immutable.Set<String> getJobTags() {
    return ScalaCollections.set(application.properties().tags());
  }

  public void clearJobTags() {
    setLocalProperty(JobProperties.TAGS, null);
  }

  public void cancelJob(int jobId) {
    cancelJob(jobId, "");
  }

  public void cancelJob(int jobId, String reason) {
    running().driver().cancel().job(jobId, reason);
  }

  public void cancelStage(int stageId) {
    cancelStage(stageId, "");
  }

  public void cancelStage(int stageId, String reason) {
    running().driver().cancel().stage(stageId, reason);
  }

  public void cancelJobGroup(String group) {
    cancelJobGroup(group, "");
  }

  public void cancelJobGroup(String group, String reason) {
    running().driver().cancel().group(group, reason);
  }

  public void cancelJobGroupAndFutureJobs(String group) {
    cancelJobGroupAndFutureJobs(group, "");
  }

  public void cancelJobGroupAndFutureJobs(String group, String reason) {
    running().driver().cancel().groupAndItsLaterJobs(group, reason);
  }

  public void cancelJobsWithTag(String tag) {
    cancelJobsWithTag(tag, "");
  }

  public void cancelJobsWithTag(String tag, String reason) {
    running().driver().cancel().tag(LocalProperties.validTag(tag), reason, cancelled -> {});
  }

  public void cancelAllJobs() {
    running().driver().cancel().all();
  }

  /** The task runs again, and does not count as failed. Returns false if no such attempt runs. */
  public boolean killTaskAttempt(long taskId, boolean interrupt, String reason) {
    return running().driver().steer().killTask(taskId, interrupt, reason);
  }

  public boolean killTaskAttempt$default$2() {
    return true;
  }

  public String killTaskAttempt$default$3() {
    return "killed via SparkContext.killTaskAttempt";
  }

  public boolean isStopped() {
    return application.isStopped();
  }

  /** The exit code is ignored: it is for other cluster managers, and YARN takes main's outcome. */
  public void stop(int exitCode) {
    stop();
  }

  public void stop() {
    try {
      application.stop();
    } finally {
      if (ACTIVE.compareAndSet(this, null)) {
        SparkEnv.set(null);
      }
    }
    try {
      Runtime.getRuntime().removeShutdownHook(stopAtExit);
    } catch (IllegalStateException exiting) {
      // The hook is running, or is about to find nothing left to do.
    }
  }
}
