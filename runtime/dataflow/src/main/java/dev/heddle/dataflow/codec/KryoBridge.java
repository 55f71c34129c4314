package dev.heddle.dataflow.codec;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.ReferenceResolver;
import com.esotericsoftware.kryo.Registration;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.util.DefaultClassResolver;
import com.esotericsoftware.kryo.util.Util;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A Kryo that writes a part of an {@link Encoder}'s record. It numbers objects and names classes as
 * the encoder does, so references hold between the parts, and the bytes do not depend on the order
 * of registration. Not thread-safe.
 */
@SuppressWarnings("rawtypes") // Kryo's signatures.
final class KryoBridge extends ForgivingKryo {
  private static final int KEPT_BUFFER = 1 << 20;

  private final Codec codec;
  private final ByCodec byCodec = new ByCodec();
  private final boolean requiresRegistration;
  private final Output output = new Output(256, -1);
  private final Input input = new Input(new byte[0]);
  private @Nullable Encoder encoder;
  private @Nullable Decoder decoder;

  KryoBridge(Codec codec, KryoSettings settings) {
    super(new ClassIds());
    this.codec = codec;
    setClassLoader(codec.loader());
    setReferences(settings.referenceTracking());
    // As on Spark, the program registers first.
    settings.applyTo(this, codec.loader());
    requiresRegistration = settings.registrationRequired() || isRegistrationRequired();
    setRegistrationRequired(false);
    setAutoReset(true);
    registerSparksSerializers();
    if (getReferences()) {
      setReferenceResolver(new Numbers());
    }
  }

  boolean requiresRegistration() {
    return requiresRegistration;
  }

  /** Re-entrant: an object that was handed back to the codec may hold another for Kryo. */
  void write(Object value, Encoder out) {
    encoder = out;
    int start = output.position();
    writeClassAndObject(output, value);
    out.writeUnsigned(output.position() - start);
    out.writeBytes(output.getBuffer(), start, output.position() - start);
    output.setPosition(start);
  }

  @Nullable Object read(Decoder in) {
    decoder = in;
    byte[] outer = input.getBuffer();
    int position = input.position();
    // A copy, since Kryo changes the bytes of a string while it reads them.
    input.setBuffer(in.readArray());
    Object value = readClassAndObject(input);
    input.setBuffer(outer);
    input.setPosition(position);
    return value;
  }

  /** Drops the references to the current record, and any large buffer. */
  KryoBridge released() {
    encoder = null;
    decoder = null;
    if (output.getBuffer().length > KEPT_BUFFER) {
      output.setBuffer(new byte[256], -1);
    }
    return this;
  }

  private Encoder encoder() {
    return Objects.requireNonNull(encoder);
  }

  private Decoder decoder() {
    return Objects.requireNonNull(decoder);
  }

  // Kryo omits the class of a field whose type is final. It is noted so that the reader checks it.
  @Override
  public void writeObject(Output target, Object value, Serializer serializer) {
    note(value);
    super.writeObject(target, value, serializer);
  }

  @Override
  public void writeObject(Output target, Object value) {
    note(value);
    super.writeObject(target, value);
  }

  @Override
  public void writeObjectOrNull(Output target, @Nullable Object value, Serializer serializer) {
    note(value);
    super.writeObjectOrNull(target, value, serializer);
  }

  private void note(@Nullable Object value) {
    if (value != null && encoder != null) {
      encoder.describe(value.getClass());
    }
  }

  @Override
  Serializer<?> byCodec() {
    return byCodec;
  }

  /** Has the codec write an object by the JDK's rules. Its contents may come back to Kryo. */
  final class ByCodec extends Serializer<Object> {
    @Override
    public void write(Kryo kryo, Output target, Object value) {
      byte[] bytes = encoder().writeAside(value);
      target.writeVarInt(bytes.length, true);
      target.writeBytes(bytes);
    }

    @Override
    public @Nullable Object read(Kryo kryo, Input source, Class<Object> type) {
      return decoder().readAside(source.readBytes(source.readVarInt(true)));
    }
  }

  private static final class ClassIds extends DefaultClassResolver {
    @Override
    public @Nullable Registration writeClass(Output target, @Nullable Class type) {
      if (type == null) {
        target.writeByte(Tags.NULL);
        return null;
      }
      Registration registration = kryo.getRegistration(type);
      KnownClass known =
          ((KryoBridge) kryo).encoder().describe(type.isHidden() ? registration.getType() : type);
      if (known.tag() == Tags.OBJECT || known.tag() == Tags.KRYO) {
        target.writeByte(Tags.OBJECT);
        target.writeLong(known.id());
      } else {
        target.writeByte(known.tag());
      }
      return registration;
    }

    @Override
    public @Nullable Registration readClass(Input source) {
      byte tag = source.readByte();
      if (tag == Tags.NULL) {
        return null;
      }
      Codec codec = ((KryoBridge) kryo).codec;
      return kryo.getRegistration(
          tag == Tags.OBJECT ? codec.classOf(source.readLong()) : codec.classOfTag(tag));
    }
  }

  private final class Numbers implements ReferenceResolver {
    @Override
    public int getWrittenId(Object value) {
      return encoder().identities.find(value);
    }

    @Override
    public int addWrittenObject(Object value) {
      return encoder().identities.add(value);
    }

    @Override
    public int nextReadId(Class type) {
      return decoder().remember(null);
    }

    @Override
    public void setReadObject(int number, Object value) {
      decoder().replace(number, value);
    }

    @Override
    public @Nullable Object getReadObject(Class type, int number) {
      return decoder().recall(number);
    }

    /** The codec numbers what is handed back to it. */
    @Override
    public boolean useReferences(Class type) {
      return !Util.isWrapperClass(type) && !(getSerializer(type) instanceof ByCodec);
    }

    @Override
    public void setKryo(Kryo kryo) {}

    @Override
    public void reset() {}
  }
}
