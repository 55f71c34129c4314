package dev.heddle.dataflow.codec;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.util.DefaultClassResolver;

/**
 * A Kryo for a program's own use, whose bytes need no {@link Codec} around them. Not thread-safe.
 */
public final class StandaloneKryo extends ForgivingKryo {
  private final Codec codec;

  public StandaloneKryo(KryoSettings settings, ClassLoader loader) {
    super(new DefaultClassResolver());
    codec = new Codec(loader);
    setClassLoader(loader);
    setReferences(settings.referenceTracking());
    settings.applyTo(this, loader);
    registerSparksSerializers();
    setRegistrationRequired(settings.registrationRequired() || isRegistrationRequired());
  }

  @Override
  Serializer<?> byCodec() {
    return new Serializer<Object>() {
      @Override
      public void write(Kryo kryo, Output out, Object value) {
        byte[] bytes = codec.encode(value);
        out.writeVarInt(bytes.length, true);
        out.writeBytes(bytes);
      }

      @Override
      public Object read(Kryo kryo, Input in, Class<Object> type) {
        return codec.decode(in.readBytes(in.readVarInt(true)));
      }
    };
  }
}
