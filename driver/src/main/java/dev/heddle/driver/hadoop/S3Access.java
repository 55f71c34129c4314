package dev.heddle.driver.hadoop;

import dev.heddle.bootstrap.jvm.Arrangement;
import dev.heddle.bootstrap.loading.ApplicationFiles;
import java.io.File;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;

/**
 * Turns the AWS variables of the environment into Hadoop's settings. Containers get the submitter's
 * settings in a private file, because YARN copies a container's environment to its logs.
 */
public final class S3Access {
  /** In a container's working directory. Spark's libraries look for a file of this name too. */
  public static final String FILE = "__spark_hadoop_conf__.xml";

  private S3Access() {}

  /** Empty if this JVM's environment has neither keys nor an endpoint. */
  public static Map<String, String> ofEnvironment() {
    return of(System.getenv(), Arrangement.current());
  }

  static Map<String, String> of(Map<String, String> environment, Arrangement arrangement) {
    Map<String, String> settings = new TreeMap<>();
    String endpoint = environment.get("AWS_ENDPOINT_URL");
    // Spark 3 ignores this variable, so a job for Spark 3 may have set it for other tools.
    if (endpoint != null && !arrangement.sparkRelease().startsWith("3.")) {
      settings.put("fs.s3a.endpoint", endpoint);
    }
    String id = environment.get("AWS_ACCESS_KEY_ID");
    String secret = environment.get("AWS_SECRET_ACCESS_KEY");
    if (id == null || secret == null) {
      return settings;
    }
    for (String scheme : List.of("s3", "s3n")) {
      settings.put("fs." + scheme + ".awsAccessKeyId", id);
      settings.put("fs." + scheme + ".awsSecretAccessKey", secret);
    }
    settings.put("fs.s3a.access.key", id);
    settings.put("fs.s3a.secret.key", secret);
    String token = environment.get("AWS_SESSION_TOKEN");
    if (token != null) {
      settings.put("fs.s3a.session.token", token);
    }
    return settings;
  }

  /** In a container, adds the submitter's S3 settings. They override only the site's files. */
  static void addSubmitters(Configuration configuration) {
    // Adding a resource, even an absent one, makes Hadoop parse all the others again.
    if (Boolean.getBoolean(ApplicationFiles.IN_CONTAINER) && new File(FILE).exists()) {
      configuration.addResource(FILE);
    }
  }
}
