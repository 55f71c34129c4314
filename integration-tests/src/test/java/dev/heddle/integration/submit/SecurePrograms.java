package dev.heddle.integration.submit;

import java.io.File;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.token.Token;
import org.apache.hadoop.security.token.delegation.AbstractDelegationTokenIdentifier;
import org.apache.hadoop.yarn.client.ClientRMProxy;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.util.ConverterUtils;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.security.HadoopDelegationTokenProvider;
import scala.Option;

/** The programs that the tests of security run. */
final class SecurePrograms {
  private SecurePrograms() {}

  /** Writes to HDFS from tasks, and reports who did it and with what. */
  static final class Identity {
    public static void main(String[] arguments) throws IOException {
      try (JavaSparkContext context = new JavaSparkContext(new SparkConf())) {
        context.parallelize(List.of("a"), 1).saveAsTextFile(arguments[0]);
        FileSystem hdfs = FileSystem.get(context.hadoopConfiguration());
        System.out.println(
            "owner " + hdfs.getFileStatus(new Path(arguments[0], "part-00000")).getOwner());
        context
            .parallelize(List.of(1), 1)
            .flatMap(one -> inspectExecutor().iterator())
            .collect()
            .forEach(System.out::println);
      }
    }

    private static List<String> inspectExecutor() throws IOException {
      List<String> kinds =
          UserGroupInformation.getCurrentUser().getTokens().stream()
              .map(token -> token.getKind().toString())
              .distinct()
              .sorted()
              .toList();
      String driver = System.getProperty("sun.java.command").split(" ")[1];
      return List.of(
          "task tokens " + kinds,
          "task sees keytab " + String.join(" ", new File(".").list()).contains("keytab"),
          "driver speaks TLS " + presentsCertificate(URI.create("tcp://" + driver)));
    }

    private static boolean presentsCertificate(URI address) throws IOException {
      try (Socket socket =
          SSLSocketFactory.getDefault().createSocket(address.getHost(), address.getPort())) {
        ((SSLSocket) socket).startHandshake();
        throw new IllegalStateException("A stranger completed a handshake");
      } catch (SSLHandshakeException e) {
        return e.getMessage().contains("certification path");
      } catch (SSLException e) {
        return false;
      }
    }
  }

  /** Reads HDFS in a task once the token that the executor started with has expired. */
  static final class Outlive {
    public static void main(String[] arguments) throws InterruptedException {
      try (JavaSparkContext context = new JavaSparkContext(new SparkConf())) {
        String directory = "outlive-" + arguments[0];
        long expiry = context.parallelize(List.of(1), 1).map(one -> lastExpiry()).first();
        // The wait is the subject here: a NameNode has no way to move its clock.
        Thread.sleep(Math.max(0, expiry + 2000 - System.currentTimeMillis()));
        context.parallelize(List.of("a", "b"), 1).saveAsTextFile(directory);
        System.out.println(
            "read " + context.textFile(directory).count() + " lines after the first token expired");
      }
    }

    private static long lastExpiry() throws IOException {
      long expiry = 0;
      for (Token<?> token : UserGroupInformation.getCurrentUser().getTokens()) {
        expiry =
            Math.max(
                expiry,
                ((AbstractDelegationTokenIdentifier) token.decodeIdentifier()).getMaxDate());
      }
      if (expiry == 0) {
        throw new IllegalStateException("The executor has no token");
      }
      return expiry;
    }
  }

  /** Writes a token file for HDFS and YARN, as a workflow tool does. */
  static final class SaveTokens {
    public static void main(String[] arguments) throws Exception {
      Configuration configuration = new YarnConfiguration();
      String renewer = configuration.get(YarnConfiguration.RM_PRINCIPAL);
      Credentials tokens = new Credentials();
      FileSystem.get(configuration).addDelegationTokens(renewer, tokens);
      try (YarnClient yarn = YarnClient.createYarnClient()) {
        yarn.init(configuration);
        yarn.start();
        Text service = ClientRMProxy.getRMDelegationTokenService(configuration);
        tokens.addToken(
            service,
            ConverterUtils.convertFromYarn(yarn.getRMDelegationToken(new Text(renewer)), service));
      }
      tokens.writeTokenStorageFile(new Path("file:" + arguments[0]), configuration);
    }
  }

  public static final class Provider implements HadoopDelegationTokenProvider {
    @Override
    public String serviceName() {
      return "provided";
    }

    @Override
    public boolean delegationTokensRequired(SparkConf sparkConf, Configuration hadoopConf) {
      return sparkConf.contains("spark.kerberos.principal");
    }

    @Override
    public Option<Object> obtainDelegationTokens(
        Configuration hadoopConf, SparkConf sparkConf, Credentials creds) {
      Text service = new Text("service");
      creds.addToken(service, new Token<>(new byte[1], new byte[1], new Text("PROVIDED"), service));
      return Option.empty();
    }
  }
}
