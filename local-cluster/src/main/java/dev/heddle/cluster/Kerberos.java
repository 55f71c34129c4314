package dev.heddle.cluster;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.minikdc.MiniKdc;
import org.apache.hadoop.security.AuthenticationFilterInitializer;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.kerby.kerberos.kerb.client.KrbClient;

/**
 * Secures the cluster. Under {@code kdc} it leaves {@code krb5.conf}, and a {@code .keytab} and a
 * {@code .tickets} cache for each of alice, bob, carol and gateway, who may act for the others.
 */
final class Kerberos {
  /** Short, so that a test can outlive a token. */
  private static final long TOKEN_MILLISECONDS = 60_000;

  private Kerberos() {}

  /** Starts a KDC, and adds what servers and clients need to know of it. */
  static void start(Path home, Configuration servers, Configuration clients) throws Exception {
    Path directory = Files.createDirectories(home.resolve("kdc"));
    MiniKdc kdc = new MiniKdc(MiniKdc.createConf(), directory.toFile());
    kdc.start();
    Files.copy(kdc.getKrb5conf().toPath(), directory.resolve("krb5.conf"));
    KrbClient kinit = new KrbClient(directory.toFile());
    kinit.init();
    for (String user : List.of("alice", "bob", "carol", "gateway")) {
      Path keytab = directory.resolve(user + ".keytab");
      kdc.createPrincipal(keytab.toFile(), user);
      kinit.storeTicket(
          kinit.requestTgt(user + "@" + kdc.getRealm(), keytab.toFile()),
          directory.resolve(user + ".tickets").toFile());
    }
    Path keytab = directory.resolve("services.keytab");
    kdc.createPrincipal(keytab.toFile(), "hadoop/localhost", "HTTP/localhost");
    String principal = "hadoop/localhost@" + kdc.getRealm();

    clients.set("hadoop.security.authentication", "kerberos");
    for (String service :
        List.of(
            "dfs.namenode.kerberos",
            "dfs.datanode.kerberos",
            "yarn.resourcemanager",
            "yarn.nodemanager")) {
      clients.set(service + ".principal", principal);
    }
    clients.forEach(entry -> servers.set(entry.getKey(), entry.getValue()));
    for (String key :
        List.of(
            "dfs.namenode.keytab.file",
            "dfs.datanode.keytab.file",
            "hadoop.http.authentication.kerberos.keytab",
            "yarn.resourcemanager.keytab",
            "yarn.nodemanager.keytab")) {
      servers.set(key, keytab.toString());
    }
    String web = "HTTP/localhost@" + kdc.getRealm();
    servers.set("dfs.web.authentication.kerberos.principal", web);
    servers.set("hadoop.http.filter.initializers", AuthenticationFilterInitializer.class.getName());
    servers.set("hadoop.http.authentication.type", "kerberos");
    servers.set("hadoop.http.authentication.kerberos.principal", web);
    servers.setBoolean("dfs.block.access.token.enable", true);
    servers.setBoolean("ignore.secure.ports.for.testing", true);
    servers.setLong("dfs.namenode.delegation.token.max-lifetime", TOKEN_MILLISECONDS);
    servers.set("hadoop.proxyuser.gateway.hosts", "*");
    servers.set("hadoop.proxyuser.gateway.users", "*");
    servers.setBoolean("yarn.acl.enable", true);
    servers.set("yarn.admin.acl", "hadoop");
    servers.set("yarn.scheduler.capacity.root.acl_administer_queue", "hadoop");
    servers.set("yarn.scheduler.capacity.root.default.acl_administer_queue", "hadoop");
    UserGroupInformation.setConfiguration(servers);
  }
}
