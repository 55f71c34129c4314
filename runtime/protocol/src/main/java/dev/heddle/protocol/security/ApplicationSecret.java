package dev.heddle.protocol.security;

import io.grpc.ClientInterceptor;
import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.Status;
import io.grpc.stub.MetadataUtils;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The secret that the driver and the executors of one application share. A call without it is
 * refused on its headers, before any message is read.
 */
public final class ApplicationSecret implements ServerInterceptor {
  /** Names the secret key in the Hadoop {@code Credentials} of an executor's container. */
  public static final String CREDENTIALS_ALIAS = "heddle.application.secret";

  private static final Metadata.Key<byte[]> HEADER =
      Metadata.Key.of("heddle-secret-bin", Metadata.BINARY_BYTE_MARSHALLER);

  /** A secret begins with a token of this length. */
  public static final int TOKEN_BYTES = 32;

  private final byte[] secret;
  private final @Nullable TlsIdentity tls;

  /** Takes what {@link #generate} made: a token, and after it perhaps a TLS identity. */
  public ApplicationSecret(byte[] secret) {
    if (secret.length == 0) {
      throw new IllegalArgumentException("The application's secret is empty");
    }
    this.secret = Arrays.copyOf(secret, Math.min(secret.length, TOKEN_BYTES));
    this.tls =
        secret.length > TOKEN_BYTES
            ? TlsIdentity.read(Arrays.copyOfRange(secret, TOKEN_BYTES, secret.length))
            : null;
  }

  /** A new secret. If {@code encrypted}, everyone who holds it speaks only TLS. */
  public static byte[] generate(boolean encrypted) {
    byte[] token = new byte[TOKEN_BYTES];
    new SecureRandom().nextBytes(token);
    return encrypted ? TlsIdentity.join(token, TlsIdentity.generate()) : token;
  }

  public @Nullable TlsIdentity tls() {
    return tls;
  }

  /** Adds the secret to every call of a channel. */
  public ClientInterceptor presenter() {
    Metadata headers = new Metadata();
    headers.put(HEADER, secret);
    return MetadataUtils.newAttachHeadersInterceptor(headers);
  }

  @Override
  public <Q, A> ServerCall.Listener<Q> interceptCall(
      ServerCall<Q, A> call, Metadata headers, ServerCallHandler<Q, A> next) {
    if (MessageDigest.isEqual(secret, headers.get(HEADER))) {
      return next.startCall(call, headers);
    }
    call.close(
        Status.UNAUTHENTICATED.withDescription("The call lacks this application's secret"),
        new Metadata());
    return new ServerCall.Listener<>() {};
  }
}
