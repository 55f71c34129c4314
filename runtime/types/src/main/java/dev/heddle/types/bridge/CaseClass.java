package dev.heddle.types.bridge;

import java.lang.reflect.RecordComponent;
import java.util.StringJoiner;
import scala.Product;

/** Makes a record look like a case class whose fields are its components. */
public interface CaseClass extends Product, ScalaSerializable {
  @Override
  default int productArity() {
    return getClass().getRecordComponents().length;
  }

  @Override
  default Object productElement(int index) {
    RecordComponent component = getClass().getRecordComponents()[index];
    try {
      return component.getAccessor().invoke(this);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  default String productPrefix() {
    return getClass().getSimpleName();
  }

  @Override
  default boolean canEqual(Object other) {
    return getClass().isInstance(other);
  }

  /** What Scala's {@code toString} would give. An interface cannot override that method itself. */
  default String asText() {
    StringJoiner text = new StringJoiner(",", productPrefix() + "(", ")");
    for (int index = 0; index < productArity(); index++) {
      text.add(String.valueOf(productElement(index)));
    }
    return text.toString();
  }
}
