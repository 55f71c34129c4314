package dev.heddle.executor.process;

import dev.heddle.protocol.security.ApplicationSecret;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;

/** Hadoop's tokens and secret keys, in the form in which they travel to containers. */
public final class ContainerCredentials {
  public static final Text SECRET = new Text(ApplicationSecret.CREDENTIALS_ALIAS);

  private ContainerCredentials() {}

  /** Reads the container's file itself, since a login through Hadoop adds a fifth of a second. */
  public static Credentials ofThisContainer() throws IOException {
    String file = System.getenv("HADOOP_TOKEN_FILE_LOCATION");
    if (file == null) {
      throw new IOException("HADOOP_TOKEN_FILE_LOCATION is not set, as it is in a YARN container");
    }
    return read(Files.newInputStream(Path.of(file)));
  }

  /** Reads and closes the stream. */
  public static Credentials read(InputStream stored) throws IOException {
    try (DataInputStream in = new DataInputStream(new BufferedInputStream(stored))) {
      Credentials credentials = new Credentials();
      credentials.readTokenStorageStream(in);
      return credentials;
    }
  }

  public static byte[] toBytes(Credentials credentials) {
    try (DataOutputBuffer out = new DataOutputBuffer()) {
      credentials.writeTokenStorageToStream(out);
      return Arrays.copyOf(out.getData(), out.getLength());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Gives this JVM's user new tokens, in place of those for the same services. */
  public static void add(InputStream stored) {
    try {
      UserGroupInformation.getLoginUser().addCredentials(read(stored));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
