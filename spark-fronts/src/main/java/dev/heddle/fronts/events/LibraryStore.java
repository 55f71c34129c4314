package dev.heddle.fronts.events;

import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerApplicationEnd;
import org.apache.spark.status.AppStatusStore;
import org.apache.spark.status.ElementTrackingStore;
import org.apache.spark.util.kvstore.InMemoryStore;
import org.apache.spark.util.kvstore.KVStoreView;
import scala.Option;

/**
 * Where SQL keeps its record of queries. It refuses to be asked for the jobs, stages and executors
 * that Spark's own scheduler would have kept there.
 */
public final class LibraryStore extends ElementTrackingStore {
  private LibraryStore(SparkConf conf) {
    super(new InMemoryStore(), conf);
  }

  /** As on Spark, the store is closed once SQL's listener has heard the application end. */
  public static AppStatusStore open(SparkContext context) {
    LibraryStore store = new LibraryStore(context.conf());
    context
        .listenerBus()
        .addToStatusQueue(
            new SparkListener() {
              @Override
              public void onApplicationEnd(SparkListenerApplicationEnd end) {
                store.close(false);
              }
            });
    return new AppStatusStore(store, Option.empty(), Option.empty());
  }

  private static <T> Class<T> kept(Class<T> type) {
    if (type.getPackageName().equals(AppStatusStore.class.getPackageName())) {
      throw new UnsupportedOperationException(
          "On Heddle, SparkContext.statusStore holds only SQL's queries, and no "
              + type.getSimpleName()
              + ". Ask SparkContext.statusTracker, or add a SparkListener.");
    }
    return type;
  }

  @Override
  public <T> T read(Class<T> type, Object key) {
    return super.read(kept(type), key);
  }

  @Override
  public <T> KVStoreView<T> view(Class<T> type) {
    return super.view(kept(type));
  }

  @Override
  public long count(Class<?> type) {
    return super.count(kept(type));
  }

  @Override
  public long count(Class<?> type, String index, Object value) {
    return super.count(kept(type), index, value);
  }
}
