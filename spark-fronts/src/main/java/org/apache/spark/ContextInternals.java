package org.apache.spark;

import dev.heddle.api.context.Application;
import dev.heddle.api.context.LocalProperties;
import dev.heddle.api.lineage.BuiltInRDD;
import dev.heddle.bootstrap.jvm.Daemons;
import dev.heddle.fronts.events.LibraryStore;
import dev.heddle.fronts.release.Spark4;
import dev.heddle.fronts.shuffle.ShuffleRemoval;
import dev.heddle.fronts.shuffle.StatusRounding;
import dev.heddle.types.bridge.ScalaCollections;
import java.util.List;
import java.util.Properties;
import org.apache.spark.rdd.RDD;
import org.apache.spark.scheduler.CancelledJobInfo;
import org.apache.spark.scheduler.DAGScheduler;
import org.apache.spark.scheduler.LiveListenerBus;
import org.apache.spark.scheduler.TaskLocation;
import org.apache.spark.scheduler.TaskLocation$;
import org.apache.spark.shuffle.api.ShuffleDriverComponents;
import org.apache.spark.status.AppStatusStore;
import org.apache.spark.ui.SparkUI;
import org.apache.spark.util.CallSite;
import org.apache.spark.util.Utils$;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.collection.concurrent.TrieMap;
import scala.collection.immutable.Seq;
import scala.concurrent.Future;

/** What Spark's libraries ask of a context. */
public abstract class ContextInternals {
  private @Nullable AppStatusStore statusStore;

  private SparkContext context() {
    return (SparkContext) this;
  }

  public LiveListenerBus listenerBus() {
    return new LiveListenerBus(context().listeners(), context().application());
  }

  public DAGScheduler dagScheduler() {
    return new DAGScheduler(context());
  }

  public Option<ContextCleaner> cleaner() {
    return Option.apply(new ContextCleaner(context()));
  }

  /** Where SQL keeps its record of queries. It holds no jobs or stages. */
  public synchronized AppStatusStore statusStore() {
    if (statusStore == null) {
      statusStore = LibraryStore.open(context());
    }
    return statusStore;
  }

  /** The future has the jobs that were cancelled. */
  public Future<Seq<CancelledJobInfo>> cancelJobsWithTagWithFuture(String tag, String reason) {
    return Spark4.cancelTagged(
        context().running().driver().cancel(), LocalProperties.validTag(tag), reason);
  }

  public void postEnvironmentUpdate() {
    context().listeners().postEnvironment();
  }

  /** Heddle's page takes no tabs of Spark's. */
  public Option<SparkUI> ui() {
    return Option.empty();
  }

  public CallSite getCallSite() {
    CallSite caller = Utils$.MODULE$.getCallSite(Utils$.MODULE$.getCallSite$default$1());
    Properties given = context().getLocalProperties();
    return new CallSite(
        given.getProperty(CallSite.SHORT_FORM(), caller.shortForm()),
        given.getProperty(CallSite.LONG_FORM(), caller.longForm()));
  }

  /** Called by Spark's own coalescer. */
  public Seq<TaskLocation> getPreferredLocs(RDD<?> rdd, int partition) {
    List<String> hosts = BuiltInRDD.nearestHosts(rdd.node(), partition);
    return ScalaCollections.list(hosts.stream().map(TaskLocation$.MODULE$::apply).toList());
  }

  public void stopInNewThread() {
    Daemons.start("heddle-stop", context()::stop);
  }

  /** The files of each session. Always empty, since all sessions share whatever one adds. */
  public scala.collection.concurrent.Map<String, Object> addedFiles() {
    return new TrieMap<>();
  }

  public scala.collection.concurrent.Map<String, Object> addedJars() {
    return addedFiles();
  }

  public scala.collection.concurrent.Map<String, Object> addedArchives() {
    return addedFiles();
  }

  /** Runs just a shuffle's map stage, and gives the bytes that it sent to each reducer. */
  public <K, V, C> SimpleFutureAction<MapOutputStatistics> submitMapStage(
      ShuffleDependency<K, V, C> dependency) {
    Application application = context().application();
    MapOutputTrackerMaster tracker = context().env().mapOutputs;
    dependency.shuffle().measure(new StatusRounding());
    return new SimpleFutureAction<>(
        application,
        application.submitMapStage(
            dependency.shuffle(), found -> tracker.record(dependency, found)),
        (index, none) -> {},
        () -> tracker.getStatistics(dependency));
  }

  public ShuffleDriverComponents shuffleDriverComponents() {
    return new ShuffleRemoval(context().application());
  }
}
