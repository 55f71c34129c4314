package dev.heddle.protocol.message;

import dev.heddle.protocol.wire.Property;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Converts between a map and its form on the wire. */
public final class Properties {
  private Properties() {}

  public static List<Property> toWire(Map<String, String> values) {
    List<Property> properties = new ArrayList<>();
    for (Map.Entry<String, String> entry : values.entrySet()) {
      properties.add(
          Property.newBuilder().setKey(entry.getKey()).setValue(entry.getValue()).build());
    }
    return properties;
  }

  public static Map<String, String> fromWire(List<Property> properties) {
    Map<String, String> values = new HashMap<>();
    for (Property property : properties) {
      values.put(property.getKey(), property.getValue());
    }
    return values;
  }
}
