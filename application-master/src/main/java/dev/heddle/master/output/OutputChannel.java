package dev.heddle.master.output;

import dev.heddle.protocol.security.ApplicationSecret;
import dev.heddle.protocol.security.TlsIdentity;
import io.netty.handler.ssl.JdkSslContext;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Arrays;
import javax.net.ssl.SSLServerSocket;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/**
 * What both ends of the relay share. The submitter presents a token, and a byte that is 1 if it has
 * a terminal. The driver then sends frames, each a {@link Kind}, a length and that many bytes. It
 * is a plain socket because loading gRPC would add a tenth to the time that a short application
 * takes.
 */
public final class OutputChannel {
  /** Names the secret in the ApplicationMaster's credentials. */
  public static final Text ALIAS = new Text("heddle.output.secret");

  static final int FRAME_BYTES = 64 << 10;

  enum Kind {
    STDOUT,
    STDERR,
    REPORT,
    BARS,
    END
  }

  private final byte[] secret;

  /** Takes an application secret, and uses TLS if the secret holds a TLS identity. */
  public OutputChannel(byte[] secret) {
    this.secret = secret.clone();
  }

  byte[] token() {
    return Arrays.copyOf(secret, ApplicationSecret.TOKEN_BYTES);
  }

  ServerSocket unboundServer() throws IOException {
    TlsIdentity tls = tls();
    if (tls == null) {
      return new ServerSocket();
    }
    SSLServerSocket server =
        (SSLServerSocket)
            ((JdkSslContext) tls.server()).context().getServerSocketFactory().createServerSocket();
    server.setNeedClientAuth(true);
    return server;
  }

  Socket unconnectedClient() throws IOException {
    TlsIdentity tls = tls();
    return tls == null
        ? new Socket(java.net.Proxy.NO_PROXY)
        : ((JdkSslContext) tls.client()).context().getSocketFactory().createSocket();
  }

  private @Nullable TlsIdentity tls() {
    return secret.length == ApplicationSecret.TOKEN_BYTES
        ? null
        : new ApplicationSecret(secret).tls();
  }
}
