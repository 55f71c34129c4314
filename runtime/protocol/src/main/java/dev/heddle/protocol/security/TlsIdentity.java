package dev.heddle.protocol.security;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.grpc.netty.GrpcSslContexts;
import io.netty.handler.ssl.ClientAuth;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslProvider;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.ECGenParameterSpec;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.HexFormat;
import javax.security.auth.x500.X500Principal;

/**
 * One application's key and self-signed certificate. Each end of a connection presents it and
 * trusts nothing else, so neither host names nor a certificate authority come into it.
 */
public record TlsIdentity(SslContext server, SslContext client) {
  /** The name in the certificate, which clients must give as the authority. */
  public static final String NAME = "heddle";

  private static final int SEQUENCE = 0x30;
  private static final int INTEGER = 0x02;
  private static final int BIT_STRING = 0x03;
  private static final int UTC_TIME = 0x17;
  private static final int GENERALIZED_TIME = 0x18;
  private static final byte[] ECDSA_WITH_SHA256 =
      HexFormat.of().parseHex("300a06082a8648ce3d040302");

  /** A new certificate, followed by its private key. */
  static byte[] generate() {
    try {
      KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
      generator.initialize(new ECGenParameterSpec("secp256r1"));
      KeyPair keys = generator.generateKeyPair();
      return join(certificate(keys), keys.getPrivate().getEncoded());
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("This JDK cannot make a TLS key", e);
    }
  }

  static TlsIdentity read(byte[] encoded) {
    try {
      ByteArrayInputStream in = new ByteArrayInputStream(encoded);
      X509Certificate certificate =
          (X509Certificate) CertificateFactory.getInstance("X.509").generateCertificate(in);
      PrivateKey key =
          KeyFactory.getInstance("EC").generatePrivate(new PKCS8EncodedKeySpec(in.readAllBytes()));
      return new TlsIdentity(
          build(
              SslContextBuilder.forServer(key, certificate).clientAuth(ClientAuth.REQUIRE),
              certificate),
          build(SslContextBuilder.forClient().keyManager(key, certificate), certificate));
    } catch (GeneralSecurityException | IOException e) {
      throw new IllegalArgumentException("The application's TLS key is unusable", e);
    }
  }

  private static SslContext build(SslContextBuilder builder, X509Certificate trusted)
      throws IOException {
    return GrpcSslContexts.configure(builder, SslProvider.JDK)
        .trustManager(trusted)
        .protocols("TLSv1.3")
        .build();
  }

  /**
   * The smallest X.509 certificate, which never expires since it dies with the application. The JDK
   * has no API for this, and the libraries that do would add an eighth to Heddle's size.
   */
  private static byte[] certificate(KeyPair keys) throws GeneralSecurityException {
    byte[] name = new X500Principal("CN=" + NAME).getEncoded();
    byte[] validity =
        der(
            SEQUENCE,
            der(UTC_TIME, "700101000000Z".getBytes(US_ASCII)),
            der(GENERALIZED_TIME, "99991231235959Z".getBytes(US_ASCII)));
    byte[] serial = der(INTEGER, new byte[] {1});
    byte[] body =
        der(
            SEQUENCE,
            serial,
            ECDSA_WITH_SHA256,
            name,
            validity,
            name,
            keys.getPublic().getEncoded());
    Signature signer = Signature.getInstance("SHA256withECDSA");
    signer.initSign(keys.getPrivate());
    signer.update(body);
    return der(SEQUENCE, body, ECDSA_WITH_SHA256, der(BIT_STRING, new byte[] {0}, signer.sign()));
  }

  /** A tag, the shortest form of a length below 64 KiB, and the content. */
  private static byte[] der(int tag, byte[]... parts) {
    byte[] content = join(parts);
    int length = content.length;
    byte[] head;
    if (length < 0x80) {
      head = new byte[] {(byte) tag, (byte) length};
    } else if (length < 0x100) {
      head = new byte[] {(byte) tag, (byte) 0x81, (byte) length};
    } else {
      head = new byte[] {(byte) tag, (byte) 0x82, (byte) (length >> 8), (byte) length};
    }
    return join(head, content);
  }

  static byte[] join(byte[]... parts) {
    ByteArrayOutputStream joined = new ByteArrayOutputStream();
    for (byte[] part : parts) {
      joined.writeBytes(part);
    }
    return joined.toByteArray();
  }
}
