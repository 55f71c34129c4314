package org.apache.spark.internal;

import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;

/**
 * The text of a message. Logs are plain text, so a literal's values get no context of their own.
 */
public record MessageWithContext(String message, Map<String, String> context)
    implements Serializable {
  public MessageWithContext $plus(MessageWithContext other) {
    Map<String, String> both = new HashMap<>(context);
    both.putAll(other.context);
    return new MessageWithContext(message + other.message, both);
  }

  public MessageWithContext stripMargin() {
    return new MessageWithContext(
        message.replaceAll("(?m)^[\\x00-\\x09\\x0b-\\x20]*\\|", ""), context);
  }
}
