package dev.heddle.protocol.transport;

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

/** A cursor and then the bytes, copied once into the connection's buffers and once out. */
final class ReplyMarshaller implements MethodDescriptor.Marshaller<Reply> {
  @Override
  public InputStream stream(Reply reply) {
    byte[] cursor = ByteBuffer.allocate(Long.BYTES).putLong(reply.next()).array();
    return new Payload(
        new ByteArrayInputStream(cursor),
        new ByteArrayInputStream(reply.bytes(), 0, reply.length()));
  }

  @Override
  public Reply parse(InputStream stream) {
    try {
      DataInputStream input = new DataInputStream(stream);
      long next = input.readLong();
      // gRPC hands over whole messages, so all that is left is available.
      byte[] bytes = new byte[input.available()];
      input.readFully(bytes);
      return new Reply(bytes, bytes.length, next);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static final class Payload extends SequenceInputStream implements Drainable, KnownLength {
    private final ByteArrayInputStream head;
    private final ByteArrayInputStream body;

    Payload(ByteArrayInputStream head, ByteArrayInputStream body) {
      super(head, body);
      this.head = head;
      this.body = body;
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
