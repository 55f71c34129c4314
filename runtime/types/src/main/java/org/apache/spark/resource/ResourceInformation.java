package org.apache.spark.resource;

import dev.heddle.types.bridge.ScalaSerializable;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The addresses of one kind of resource, such as GPUs. */
public class ResourceInformation implements ScalaSerializable {
  private static final long serialVersionUID = 1L;

  private final String name;
  private final String[] addresses;

  public ResourceInformation(String name, String[] addresses) {
    this.name = name;
    this.addresses = addresses;
  }

  public String name() {
    return name;
  }

  public String[] addresses() {
    return addresses;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ResourceInformation that
        && name.equals(that.name)
        && Arrays.equals(addresses, that.addresses);
  }

  @Override
  public int hashCode() {
    return Objects.hash(name, Arrays.hashCode(addresses));
  }

  @Override
  public String toString() {
    return "[name: " + name + ", addresses: " + String.join(",", addresses) + "]";
  }
}
