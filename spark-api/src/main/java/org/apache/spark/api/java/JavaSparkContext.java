package org.apache.spark.api.java;

import dev.heddle.api.context.Arguments;
import dev.heddle.api.lineage.Recipe;
import dev.heddle.api.transform.Records;
import dev.heddle.api.transform.Sources;
import dev.heddle.api.union.DoubleUnion;
import dev.heddle.bootstrap.settings.ApplicationSettings;
import dev.heddle.types.bridge.ScalaCollections;
import java.io.Closeable;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.spark.ReadOnlySparkConf;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkEnv;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.input.PortableDataStream;
import org.apache.spark.rdd.HadoopRDD;
import org.apache.spark.rdd.NewHadoopRDD;
import org.apache.spark.rdd.RDD;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.Tuple2;
import scala.collection.immutable.Seq;

/** A running application, for Java programs. */
public class JavaSparkContext extends DoubleUnion.Bridged<Seq<JavaDoubleRDD>> implements Closeable {
  private final SparkContext context;

  public JavaSparkContext(SparkContext context) {
    this.context = context;
  }

  public JavaSparkContext() {
    this(new SparkConf());
  }

  public JavaSparkContext(SparkConf conf) {
    this(new SparkContext(conf));
  }

  public JavaSparkContext(String master, String name) {
    this(master, name, new SparkConf());
  }

  public JavaSparkContext(String master, String name, SparkConf conf) {
    this(new SparkContext(master, name, conf));
  }

  public JavaSparkContext(String master, String name, @Nullable String home, String jar) {
    this(master, name, home, new String[] {jar});
  }

  public JavaSparkContext(String master, String name, @Nullable String home, String[] jars) {
    this(master, name, home, jars, Map.of());
  }

  public JavaSparkContext(
      String master,
      String name,
      @Nullable String home,
      String[] jars,
      Map<String, String> environment) {
    this(master, name, configure(home, jars, environment));
  }

  private static SparkConf configure(
      @Nullable String home, String[] jars, Map<String, String> environment) {
    SparkConf conf = home == null ? new SparkConf() : new SparkConf().setSparkHome(home);
    environment.forEach(conf::setExecutorEnv);
    return jars.length == 0 ? conf : conf.setJars(jars);
  }

  public static JavaSparkContext fromSparkContext(SparkContext context) {
    return new JavaSparkContext(context);
  }

  public static SparkContext toSparkContext(JavaSparkContext wrapper) {
    return wrapper.sc();
  }

  public static String[] jarOfClass(Class<?> type) {
    Option<String> jar = SparkContext.jarOfClass(type);
    return jar.isEmpty() ? new String[0] : new String[] {jar.get()};
  }

  public static String[] jarOfObject(Object object) {
    return jarOfClass(object.getClass());
  }

  private static Optional<String> optional(Option<String> option) {
    return option.isEmpty() ? Optional.empty() : Optional.of(option.get());
  }

  public SparkContext sc() {
    return context;
  }

  public SparkConf getConf() {
    return context.getConf();
  }

  public ReadOnlySparkConf getReadOnlyConf() {
    return context.getReadOnlyConf();
  }

  public JavaSparkStatusTracker statusTracker() {
    return new JavaSparkStatusTracker(context);
  }

  public Boolean isLocal() {
    return context.isLocal();
  }

  public String sparkUser() {
    return context.sparkUser();
  }

  public String master() {
    return context.master();
  }

  public String appName() {
    return context.appName();
  }

  public List<String> jars() {
    return context.application().settings().get(ApplicationSettings.JARS);
  }

  /** Heddle schedules nothing but cores and memory, so the driver has no other resources. */
  public Map<String, ?> resources() {
    return Map.of();
  }

  public Long startTime() {
    return context.startTime();
  }

  public String version() {
    return context.version();
  }

  public Optional<String> getSparkHome() {
    return optional(context.getSparkHome());
  }

  public Integer defaultParallelism() {
    return context.defaultParallelism();
  }

  public Integer defaultMinPartitions() {
    return context.defaultMinPartitions();
  }

  public Configuration hadoopConfiguration() {
    return context.hadoopConfiguration();
  }

  public <T> JavaRDD<T> emptyRDD() {
    return JavaRDD.of(context.emptyRDD(ScalaCollections.anyTag()));
  }

  public <T> JavaRDD<T> parallelize(List<T> records) {
    return parallelize(records, defaultParallelism());
  }

  public <T> JavaRDD<T> parallelize(List<T> records, int slices) {
    return JavaRDD.of(Sources.list(context, records, slices, ScalaCollections.anyTag()));
  }

  public <K, V> JavaPairRDD<K, V> parallelizePairs(List<Tuple2<K, V>> pairs) {
    return parallelizePairs(pairs, defaultParallelism());
  }

  public <K, V> JavaPairRDD<K, V> parallelizePairs(List<Tuple2<K, V>> pairs, int slices) {
    return JavaPairRDD.of(Sources.list(context, pairs, slices, Recipe.pairTag()));
  }

  public JavaDoubleRDD parallelizeDoubles(List<Double> values) {
    return parallelizeDoubles(values, defaultParallelism());
  }

  public JavaDoubleRDD parallelizeDoubles(List<Double> values, int slices) {
    return JavaDoubleRDD.of(Sources.list(context, values, slices, JavaDoubleRDD.tag()));
  }

  public JavaRDD<String> textFile(String paths) {
    return textFile(paths, defaultMinPartitions());
  }

  public JavaRDD<String> textFile(String paths, int minPartitions) {
    return JavaRDD.of(context.textFile(paths, minPartitions));
  }

  public JavaPairRDD<String, String> wholeTextFiles(String paths) {
    return wholeTextFiles(paths, defaultMinPartitions());
  }

  public JavaPairRDD<String, String> wholeTextFiles(String paths, int minPartitions) {
    return JavaPairRDD.of(context.wholeTextFiles(paths, minPartitions));
  }

  public JavaPairRDD<String, PortableDataStream> binaryFiles(String paths) {
    return binaryFiles(paths, defaultMinPartitions());
  }

  public JavaPairRDD<String, PortableDataStream> binaryFiles(String paths, int minPartitions) {
    return JavaPairRDD.of(context.binaryFiles(paths, minPartitions));
  }

  public JavaRDD<byte[]> binaryRecords(String paths, int length) {
    return JavaRDD.of(context.binaryRecords(paths, length, context.running().hadoop().newJob()));
  }

  public <T> JavaRDD<T> objectFile(String paths) {
    return objectFile(paths, defaultMinPartitions());
  }

  public <T> JavaRDD<T> objectFile(String paths, int minPartitions) {
    return JavaRDD.of(context.objectFile(paths, minPartitions, ScalaCollections.anyTag()));
  }

  public <T> JavaRDD<T> checkpointFile(String directory) {
    return JavaRDD.of(context.checkpointFile(directory, ScalaCollections.anyTag()));
  }

  public <K, V> JavaPairRDD<K, V> sequenceFile(String paths, Class<K> key, Class<V> value) {
    return sequenceFile(paths, key, value, defaultMinPartitions());
  }

  public <K, V> JavaPairRDD<K, V> sequenceFile(
      String paths, Class<K> key, Class<V> value, int minPartitions) {
    return oldApi(context.sequenceFile(paths, key, value, minPartitions), key, value);
  }

  public <K, V, F extends InputFormat<K, V>> JavaPairRDD<K, V> hadoopRDD(
      JobConf job, Class<F> format, Class<K> key, Class<V> value) {
    return hadoopRDD(job, format, key, value, defaultMinPartitions());
  }

  public <K, V, F extends InputFormat<K, V>> JavaPairRDD<K, V> hadoopRDD(
      JobConf job, Class<F> format, Class<K> key, Class<V> value, int minPartitions) {
    return oldApi(context.hadoopRDD(job, format, key, value, minPartitions), key, value);
  }

  public <K, V, F extends InputFormat<K, V>> JavaPairRDD<K, V> hadoopFile(
      String paths, Class<F> format, Class<K> key, Class<V> value) {
    return hadoopFile(paths, format, key, value, defaultMinPartitions());
  }

  public <K, V, F extends InputFormat<K, V>> JavaPairRDD<K, V> hadoopFile(
      String paths, Class<F> format, Class<K> key, Class<V> value, int minPartitions) {
    return oldApi(context.hadoopFile(paths, format, key, value, minPartitions), key, value);
  }

  public <K, V, F extends org.apache.hadoop.mapreduce.InputFormat<K, V>>
      JavaPairRDD<K, V> newAPIHadoopFile(
          String paths,
          Class<F> format,
          Class<K> key,
          Class<V> value,
          Configuration configuration) {
    return newApi(context.newAPIHadoopFile(paths, format, key, value, configuration), key, value);
  }

  public <K, V, F extends org.apache.hadoop.mapreduce.InputFormat<K, V>>
      JavaPairRDD<K, V> newAPIHadoopRDD(
          Configuration configuration, Class<F> format, Class<K> key, Class<V> value) {
    return newApi(context.newAPIHadoopRDD(configuration, format, key, value), key, value);
  }

  private static <K, V> JavaPairRDD<K, V> oldApi(
      RDD<Tuple2<K, V>> pairs, Class<K> key, Class<V> value) {
    return new JavaHadoopRDD<>(
        (HadoopRDD<K, V>) pairs, ScalaCollections.tag(key), ScalaCollections.tag(value));
  }

  private static <K, V> JavaPairRDD<K, V> newApi(
      RDD<Tuple2<K, V>> pairs, Class<K> key, Class<V> value) {
    return new JavaNewHadoopRDD<>(
        (NewHadoopRDD<K, V>) pairs, ScalaCollections.tag(key), ScalaCollections.tag(value));
  }

  @SuppressWarnings("unchecked")
  public <T> JavaRDD<T> union(JavaRDD<T>... inputs) {
    return JavaRDD.of(union(Arrays.asList(inputs)));
  }

  @SuppressWarnings("unchecked")
  public <K, V> JavaPairRDD<K, V> union(JavaPairRDD<K, V>... inputs) {
    return JavaPairRDD.of(union(Arrays.asList(inputs)));
  }

  public JavaDoubleRDD union(JavaDoubleRDD... inputs) {
    return JavaDoubleRDD.of(union(Arrays.asList(inputs)));
  }

  /** Called by Scala programs. The superclasses have the forms for pairs and for doubles. */
  public <T> JavaRDD<T> union(Seq<JavaRDD<T>> inputs) {
    return JavaRDD.of(union(ScalaCollections.toJava(inputs)));
  }

  @Override
  protected <T> RDD<T> union(List<? extends JavaRDDLike<T, ?>> inputs) {
    Arguments.require(!inputs.isEmpty(), "Union called on no RDDs");
    return Records.union(
        context,
        inputs.stream().<RDD<T>>map(JavaRDDLike::rdd).toList(),
        inputs.get(0).rdd().elementClassTag());
  }

  public SparkEnv env() {
    return context.env();
  }

  public <T> Broadcast<T> broadcast(T value) {
    return context.broadcast(value, null);
  }

  public Map<Integer, JavaRDD<?>> getPersistentRDDs() {
    Map<Integer, JavaRDD<?>> byId = new TreeMap<>();
    context.application().datasets().cached().forEach(rdd -> byId.put(rdd.id(), rdd.toJavaRDD()));
    return byId;
  }

  public void addFile(String path) {
    context.addFile(path);
  }

  public void addFile(String path, boolean recursive) {
    context.addFile(path, recursive);
  }

  public void addJar(String path) {
    context.addJar(path);
  }

  public void setCheckpointDir(String directory) {
    context.setCheckpointDir(directory);
  }

  public Optional<String> getCheckpointDir() {
    return optional(context.getCheckpointDir());
  }

  public void setLogLevel(String level) {
    context.setLogLevel(level);
  }

  public void setCallSite(String site) {
    context.setCallSite(site);
  }

  public void clearCallSite() {
    context.clearCallSite();
  }

  public void setLocalProperty(String key, @Nullable String value) {
    context.setLocalProperty(key, value);
  }

  public @Nullable String getLocalProperty(String key) {
    return context.getLocalProperty(key);
  }

  public void setJobDescription(@Nullable String description) {
    context.setJobDescription(description);
  }

  public void setJobGroup(String group, String description) {
    setJobGroup(group, description, false);
  }

  public void setJobGroup(String group, String description, boolean interruptOnCancel) {
    context.setJobGroup(group, description, interruptOnCancel);
  }

  public void clearJobGroup() {
    context.clearJobGroup();
  }

  public void setInterruptOnCancel(boolean interrupt) {
    context.setInterruptOnCancel(interrupt);
  }

  public void addJobTag(String tag) {
    context.addJobTag(tag);
  }

  public void removeJobTag(String tag) {
    context.removeJobTag(tag);
  }

  public Set<String> getJobTags() {
    return context.application().properties().tags();
  }

  public void clearJobTags() {
    context.clearJobTags();
  }

  public void cancelJobGroup(String group) {
    context.cancelJobGroup(group);
  }

  public void cancelJobGroup(String group, String reason) {
    context.cancelJobGroup(group, reason);
  }

  public void cancelJobsWithTag(String tag) {
    context.cancelJobsWithTag(tag);
  }

  public void cancelJobsWithTag(String tag, String reason) {
    context.cancelJobsWithTag(tag, reason);
  }

  public void cancelAllJobs() {
    context.cancelAllJobs();
  }

  public void stop() {
    context.stop();
  }

  public void stop(int exitCode) {
    context.stop(exitCode);
  }

  @Override
  public void close() {
    stop();
  }
}
