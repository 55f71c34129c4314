package dev.heddle.dataflow.codec;

/** A row of Spark SQL's, whose schema is a {@link Constants constant}. */
record RowLayout(Allocator allocator, Slot values, Slot schema) implements Layout {
  static boolean takes(Class<?> type) {
    return type.getName().equals("org.apache.spark.sql.catalyst.expressions.GenericRowWithSchema");
  }

  static KnownClass describe(Class<?> type) {
    Layout layout =
        new RowLayout(
            new Allocator(type), Slot.of(type.getSuperclass(), "values"), Slot.of(type, "schema"));
    return KnownClass.of(type, "row", Tags.OBJECT, layout, null);
  }

  @Override
  public void write(Object row, Encoder out) {
    out.write(values.get(row));
    out.writeConstant(schema.get(row));
  }

  @Override
  public Object read(Decoder in) {
    Object row = in.remembered(allocator.get());
    values.set(row, in.read());
    schema.set(row, in.read());
    return row;
  }
}
