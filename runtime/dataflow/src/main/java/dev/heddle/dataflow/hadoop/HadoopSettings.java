package dev.heddle.dataflow.hadoop;

import java.io.IOException;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/** A Hadoop configuration frozen for broadcast, so that executors parse no XML. Thread-safe. */
public final class HadoopSettings implements Serializable {
  private static final long serialVersionUID = 1L;
  private final Map<String, String> values = new HashMap<>();
  private transient @Nullable Configuration shared;
  private transient @Nullable CompressionCodecFactory codecs;

  public HadoopSettings(Configuration configuration) {
    for (Map.Entry<String, String> entry : configuration) {
      values.put(entry.getKey(), entry.getValue());
    }
  }

  /** The one instance in this JVM, which must not be changed. */
  public synchronized Configuration shared() {
    if (shared == null) {
      // Not a JobConf: once that class is loaded, Hadoop's own start-up parses thrice the XML.
      Configuration built = new Configuration(false);
      values.forEach(built::set);
      shared = built;
    }
    return shared;
  }

  synchronized CompressionCodecFactory codecs() {
    if (codecs == null) {
      codecs = new CompressionCodecFactory(shared());
    }
    return codecs;
  }

  /**
   * Adds the user's tokens. Under Kerberos, Hadoop's formats otherwise ask for new ones, which a
   * driver in a container may not do.
   */
  static JobConf withTokens(JobConf job) throws IOException {
    Credentials tokens = UserGroupInformation.getCurrentUser().getCredentials();
    tokens.mergeAll(job.getCredentials());
    job.setCredentials(tokens);
    return job;
  }

  /** A copy that the caller may change. */
  public synchronized JobConf copy() {
    return new JobConf(shared());
  }
}
