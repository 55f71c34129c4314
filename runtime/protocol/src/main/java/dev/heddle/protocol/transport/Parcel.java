package dev.heddle.protocol.transport;

import dev.heddle.bootstrap.packing.Packer;
import dev.heddle.protocol.message.BlockSource.Reply;
import io.grpc.Drainable;
import io.grpc.KnownLength;
import io.grpc.MethodDescriptor;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A reply as it travels: the cursor, the plain length, the packer's number or -1, and the bytes.
 *
 * @param packer null to send the bytes as they are
 */
record Parcel(Reply reply, @Nullable Packer packer) {
  /** Copies plain bytes once into the connection's buffers, and once out. */
  static final MethodDescriptor.Marshaller<Parcel> MARSHALLER =
      new MethodDescriptor.Marshaller<>() {
        @Override
        public InputStream stream(Parcel parcel) {
          try {
            return parcel.toStream();
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        }

        @Override
        public Parcel parse(InputStream stream) {
          try {
            return new Parcel(read(new DataInputStream(stream)), null);
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        }
      };

  private static final int HEAD_BYTES = Long.BYTES + Integer.BYTES + 1;

  /** A larger reply goes uncompressed. It is one huge record, and a second copy might not fit. */
  private static final int LARGEST_PACKED = 64 << 20;

  private InputStream toStream() throws IOException {
    ByteBuffer head = ByteBuffer.allocate(HEAD_BYTES).putLong(reply.next()).putInt(reply.length());
    if (packer == null || reply.length() == 0 || reply.length() > LARGEST_PACKED) {
      return Payload.of(head.put((byte) -1), reply.bytes(), reply.length());
    }
    byte[] packed = new byte[Packer.room(reply.length())];
    int length = packer.pack(reply.bytes(), 0, reply.length(), packed, 0);
    return Payload.of(head.put((byte) packer.ordinal()), packed, length);
  }

  private static Reply read(DataInputStream input) throws IOException {
    long next = input.readLong();
    int length = input.readInt();
    int packer = input.readByte();
    // gRPC hands over whole messages, so all that is left is available.
    byte[] sent = new byte[input.available()];
    input.readFully(sent);
    if (sent.length == length) {
      return new Reply(sent, length, next);
    }
    byte[] plain = new byte[length];
    Packer.values()[packer].unpack(sent, 0, sent.length, plain, 0, length);
    return new Reply(plain, length, next);
  }

  private static final class Payload extends SequenceInputStream implements Drainable, KnownLength {
    private final ByteArrayInputStream head;
    private final ByteArrayInputStream body;

    private Payload(ByteArrayInputStream head, ByteArrayInputStream body) {
      super(head, body);
      this.head = head;
      this.body = body;
    }

    static Payload of(ByteBuffer head, byte[] body, int length) {
      return new Payload(
          new ByteArrayInputStream(head.array()), new ByteArrayInputStream(body, 0, length));
    }

    @Override
    public int available() {
      return head.available() + body.available();
    }

    @Override
    public int drainTo(OutputStream target) throws IOException {
      return (int) (head.transferTo(target) + body.transferTo(target));
    }
  }
}
