package dev.heddle.integration.submit;

import java.io.File;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.Socket;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.TreeSet;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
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
import scala.Tuple2;

/** The programs that the tests of security run. */
public final class SecurePrograms {
  private SecurePrograms() {}

  /** Writes to HDFS from tasks, and reports who did it and with what. */
  public static final class Identity {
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

  /**
   * Reads HDFS in a task once the token that the executor started with has expired, and then again
   * in a second context.
   */
  static final class Outlive {
    public static void main(String[] arguments) throws InterruptedException, IOException {
      String directory = "outlive-" + arguments[0];
      try (JavaSparkContext context = new JavaSparkContext(new SparkConf())) {
        long expiry = context.parallelize(List.of(1), 1).map(one -> lastExpiry()).first();
        long start = System.currentTimeMillis();
        // The wait is the subject here: a NameNode has no way to move its clock.
        Thread.sleep(Math.max(0, expiry + 2000 - System.currentTimeMillis()));
        context.parallelize(List.of("a", "b"), 1).saveAsTextFile(directory);
        System.out.println(
            "read " + context.textFile(directory).count() + " lines after the first token expired");
        long inTask = context.parallelize(List.of(1), 1).map(one -> Provider.issued()).first();
        System.out.println("provided anew " + (Provider.issued() > start) + " " + (inTask > start));
      }
      try (JavaSparkContext context = new JavaSparkContext(new SparkConf())) {
        System.out.println("read " + context.textFile(directory).count() + " lines again");
      }
    }

    private static long lastExpiry() throws IOException {
      long expiry = 0;
      for (Token<?> token : UserGroupInformation.getCurrentUser().getTokens()) {
        if (token.decodeIdentifier() instanceof AbstractDelegationTokenIdentifier identifier) {
          expiry = Math.max(expiry, identifier.getMaxDate());
        }
      }
      if (expiry == 0) {
        throw new IllegalStateException("The executor has no token");
      }
      return expiry;
    }
  }

  /** Waits in mid-job for a file, then loses an executor, and needs HDFS and YARN to go on. */
  static final class Interrupted {
    public static void main(String[] arguments) {
      String gate = arguments[0];
      try (JavaSparkContext context = new JavaSparkContext(new SparkConf())) {
        String directory = context.sc().applicationId();
        context.parallelize(List.of("a", "b", "a"), 2).saveAsTextFile(directory + "/in");
        context
            .textFile(directory + "/in")
            .mapToPair(word -> new Tuple2<>(word, 1))
            .reduceByKey(Integer::sum, 1)
            .map(
                count -> {
                  if (new File(gate + "-" + directory).createNewFile()) {
                    awaitFile(gate);
                    Runtime.getRuntime().halt(1);
                  }
                  return count;
                })
            .saveAsTextFile(directory + "/out");
        System.out.println(new TreeSet<>(context.textFile(directory + "/out").collect()));
      }
    }
  }

  /** Writes all that the driver and a task must keep secret to a file, and waits for another. */
  static final class Secrets {
    public static void main(String[] arguments) throws Exception {
      try (JavaSparkContext context = new JavaSparkContext(new SparkConf())) {
        List<String> secrets = held();
        secrets.addAll(
            context
                .parallelize(List.of(1, 2), 2)
                .repartition(2)
                .flatMap(number -> held().iterator())
                .collect());
        Files.write(new File(arguments[0]).toPath(), secrets);
        FileSystem hdfs = FileSystem.get(context.hadoopConfiguration());
        Path staging = new Path(".sparkStaging", context.sc().applicationId());
        System.out.println("staging " + hdfs.getFileStatus(staging).getPermission());
        System.out.println("keytabs " + hdfs.globStatus(new Path(staging, "keytab*")).length);
        awaitFile(arguments[1]);
      }
    }

    private static List<String> held() throws IOException {
      Credentials credentials = UserGroupInformation.getCurrentUser().getCredentials();
      List<byte[]> secrets = new ArrayList<>();
      credentials.getAllTokens().forEach(token -> secrets.add(token.getPassword()));
      credentials.removeSecretKey(new Text("heddle.application.plan"));
      secrets.addAll(credentials.getSecretKeyMap().values());
      return new ArrayList<>(secrets.stream().map(HexFormat.of()::formatHex).toList());
    }
  }

  /**
   * Prints the status and the body of the UI at an address, given a token. The JDK shows the ticket
   * if it is asked for.
   */
  static final class Fetch {
    public static void main(String[] arguments) throws Exception {
      HttpURLConnection connection =
          (HttpURLConnection) URI.create(arguments[0]).toURL().openConnection();
      connection.setRequestProperty("Accept", "application/json; token=" + arguments[1]);
      System.out.println(connection.getResponseCode());
      connection.getInputStream().transferTo(System.out);
      System.out.flush();
    }
  }

  private static void awaitFile(String path) throws InterruptedException {
    while (!new File(path).exists()) {
      Thread.sleep(50);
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

  /** A connector whose tokens are named after its host, and say whether they have a renewer. */
  public static final class OtherFileSystem extends RawLocalFileSystem {
    private String host;

    @Override
    public void initialize(URI uri, Configuration configuration) throws IOException {
      super.initialize(uri, configuration);
      host = uri.getHost();
    }

    @Override
    public String getCanonicalServiceName() {
      return host;
    }

    @Override
    public Token<?> getDelegationToken(String renewer) {
      Text kind = new Text(host + (renewer.isEmpty() ? "-unrenewed" : ""));
      return new Token<>(new byte[1], new byte[1], kind, new Text(host));
    }
  }

  /** Its tokens last twenty seconds, and say when they were issued. */
  public static final class Provider implements HadoopDelegationTokenProvider {
    private static final Text SERVICE = new Text("service");

    static long issued() throws IOException {
      Token<?> token = UserGroupInformation.getCurrentUser().getCredentials().getToken(SERVICE);
      return ByteBuffer.wrap(token.getIdentifier()).getLong();
    }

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
      long now = System.currentTimeMillis();
      byte[] identifier = ByteBuffer.allocate(Long.BYTES).putLong(now).array();
      creds.addToken(SERVICE, new Token<>(identifier, new byte[1], new Text("PROVIDED"), SERVICE));
      return Option.apply(now + 20_000);
    }
  }
}
