import java.lang.reflect.Field;
import java.net.InetAddress;
import java.net.ServerSocket;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.HiveMetaStore;
import org.apache.hadoop.hive.metastore.IHMSHandler;
import org.apache.hadoop.hive.metastore.MetaStoreUtils;
import org.apache.hadoop.hive.metastore.TUGIBasedProcessor;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.hadoop.hive.shims.ShimLoader;
import org.apache.hadoop.hive.thrift.HadoopThriftAuthBridge;
import org.apache.hadoop.hive.thrift.HiveDelegationTokenManager;
import org.apache.hadoop.hive.thrift.TUGIContainingTransport;
import org.apache.thrift.server.TThreadPoolServer;
import org.apache.thrift.transport.TServerSocket;

/**
 * Serves Hive's metastore, and prints its port. Hive's own main class would listen on every address.
 * It runs from source, on a Spark home's jars. A keytab and a principal make it use Kerberos.
 */
public class LoopbackMetastore {
  public static void main(String[] kerberos) throws Exception {
    HiveConf conf = new HiveConf();
    ServerSocket socket = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
    TThreadPoolServer.Args server = new TThreadPoolServer.Args(new TServerSocket(socket));
    if (kerberos.length == 0) {
      server
          .transportFactory(new TUGIContainingTransport.Factory())
          .processor(new TUGIBasedProcessor<>(handler(conf)));
    } else {
      HadoopThriftAuthBridge.Server sasl =
          ShimLoader.getHadoopThriftAuthBridge().createServer(kerberos[0], kerberos[1]);
      IHMSHandler handler = handler(conf);
      HiveDelegationTokenManager tokens = new HiveDelegationTokenManager();
      tokens.startDelegationTokenSecretManager(
          conf, handler, HadoopThriftAuthBridge.Server.ServerMode.METASTORE);
      sasl.setSecretManager(tokens.getSecretManager());
      set("useSasl", true);
      set("saslServer", sasl);
      set("delegationTokenManager", tokens);
      server
          .transportFactory(
              sasl.createTransportFactory(MetaStoreUtils.getMetaStoreSaslProperties(conf)))
          .processor(sasl.wrapProcessor(new ThriftHiveMetastore.Processor<>(handler)));
    }
    System.out.println(socket.getLocalPort());
    new TThreadPoolServer(server).serve();
  }

  private static IHMSHandler handler(HiveConf conf) throws Exception {
    return HiveMetaStore.newRetryingHMSHandler(
        new HiveMetaStore.HMSHandler("loopback", conf, false), conf);
  }

  private static void set(String name, Object value) throws ReflectiveOperationException {
    Field field = HiveMetaStore.class.getDeclaredField(name);
    field.setAccessible(true);
    field.set(null, value);
  }
}
