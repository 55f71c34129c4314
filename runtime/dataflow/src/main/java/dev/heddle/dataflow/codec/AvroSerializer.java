package dev.heddle.dataflow.codec;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.heddle.types.language.Unchecked;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/**
 * Writes Avro's generic containers as Spark does under Kryo: in Avro's own encoding, after their
 * schema. Avro is called by reflection, since the application may have brought its own version.
 */
final class AvroSerializer extends Serializer<Object> {
  private static final String GENERIC_DATA = "org.apache.avro.generic.GenericData$";
  private static final Set<String> CONTAINERS = Set.of("Record", "Array", "EnumSymbol", "Fixed");
  private static final int KEPT_SCHEMAS = 256;

  private record Writing(byte[] deflatedSchema, Object writer) {}

  private final Map<Object, Writing> writings = new IdentityHashMap<>();
  private final Map<ByteBuffer, Object> readers = new HashMap<>();
  private final ClassLoader loader;
  private final Object encoders;
  private final Object decoders;
  private final Method schemaOf;
  private final Method newEncoder;
  private final Method newDecoder;
  private final Method write;
  private final Method read;

  static boolean takes(Class<?> type) {
    String name = type.getName();
    return name.startsWith(GENERIC_DATA)
        && CONTAINERS.contains(name.substring(GENERIC_DATA.length()));
  }

  AvroSerializer(ClassLoader loader) {
    this.loader = loader;
    try {
      Class<?> encoderFactory = avro("io.EncoderFactory");
      Class<?> decoderFactory = avro("io.DecoderFactory");
      encoders = encoderFactory.getMethod("get").invoke(null);
      decoders = decoderFactory.getMethod("get").invoke(null);
      schemaOf = avro("generic.GenericContainer").getMethod("getSchema");
      newEncoder =
          encoderFactory.getMethod(
              "directBinaryEncoder", OutputStream.class, avro("io.BinaryEncoder"));
      newDecoder =
          decoderFactory.getMethod(
              "directBinaryDecoder", InputStream.class, avro("io.BinaryDecoder"));
      write = avro("io.DatumWriter").getMethod("write", Object.class, avro("io.Encoder"));
      read = avro("io.DatumReader").getMethod("read", Object.class, avro("io.Decoder"));
    } catch (ReflectiveOperationException e) {
      throw Reflection.rethrow(e);
    }
  }

  private Class<?> avro(String name) throws ClassNotFoundException {
    return Class.forName("org.apache.avro." + name, true, loader);
  }

  @Override
  public void write(Kryo kryo, Output output, Object datum) {
    try {
      Object schema = schemaOf.invoke(datum);
      Writing writing = writings.get(schema);
      if (writing == null) {
        writing = new Writing(deflate(schema.toString()), make("GenericDatumWriter", schema));
        keep(writings, schema, writing);
      }
      // Kryo tracks the array as an object, so a broadcast or result holds each schema once.
      kryo.writeObject(output, writing.deflatedSchema());
      write.invoke(writing.writer(), datum, newEncoder.invoke(encoders, output, null));
    } catch (ReflectiveOperationException e) {
      throw Reflection.rethrow(e);
    } catch (IOException e) {
      throw Unchecked.rethrow(e);
    }
  }

  @Override
  public Object read(Kryo kryo, Input input, Class<Object> type) {
    try {
      byte[] deflated = kryo.readObject(input, byte[].class);
      Object reader = readers.get(ByteBuffer.wrap(deflated));
      if (reader == null) {
        reader = make("GenericDatumReader", parse(inflate(deflated)));
        keep(readers, ByteBuffer.wrap(deflated), reader);
      }
      return read.invoke(reader, null, newDecoder.invoke(decoders, input, null));
    } catch (ReflectiveOperationException e) {
      throw Reflection.rethrow(e);
    } catch (IOException e) {
      throw Unchecked.rethrow(e);
    }
  }

  private static <K, V> void keep(Map<K, V> cache, K key, V value) {
    if (cache.size() == KEPT_SCHEMAS) {
      cache.clear();
    }
    cache.put(key, value);
  }

  private Object make(String name, Object schema) throws ReflectiveOperationException {
    return avro("generic." + name).getConstructor(avro("Schema")).newInstance(schema);
  }

  private Object parse(String schema) throws ReflectiveOperationException {
    Class<?> type = avro("Schema$Parser");
    Object parser = type.getConstructor().newInstance();
    type.getMethod("setValidateDefaults", boolean.class).invoke(parser, false);
    return type.getMethod("parse", String.class).invoke(parser, schema);
  }

  private static byte[] deflate(String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new DeflaterOutputStream(bytes)) {
      out.write(text.getBytes(StandardCharsets.UTF_8));
    }
    return bytes.toByteArray();
  }

  private static String inflate(byte[] bytes) throws IOException {
    try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(bytes))) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    }
  }
}
