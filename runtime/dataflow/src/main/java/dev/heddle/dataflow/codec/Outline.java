package dev.heddle.dataflow.codec;

import dev.heddle.types.language.Unchecked;
import java.io.InvalidClassException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Everything about a class that the bytes of its instances depend on. The bytes hold fields by
 * position and enum constants by number, so a reader whose class differs must go by the writer's
 * outline.
 *
 * @param form the kind of layout, with the classes of its sections
 * @param version two classes may read each other's fields by name if this is equal and not empty
 */
record Outline(String name, String form, String version, List<List<String>> members) {
  private static final String ANY_VERSION = "*";

  static Outline of(Class<?> type, String form, Layout layout) {
    List<List<String>> members = layout.members();
    return new Outline(
        Reflection.nameOf(type), form, members.isEmpty() ? "" : versionOf(type), members);
  }

  /** As on a JDK stream, a class may change only if it declares its {@code serialVersionUID}. */
  private static String versionOf(Class<?> type) {
    if (type.isRecord() || Enum.class.isAssignableFrom(type)) {
      return ANY_VERSION;
    }
    StringBuilder version = new StringBuilder(ANY_VERSION);
    for (Class<?> owner : Reflection.serialOwners(type)) {
      if (!Reflection.isInJdk(owner)) {
        Field declared = Reflection.field(owner, "serialVersionUID");
        if (declared != null
            && Modifier.isStatic(declared.getModifiers())
            && declared.trySetAccessible()) {
          version.append(' ').append(new Slot(declared).get(owner));
        } else if (!Reflection.declaredFields(owner).isEmpty()) {
          return "";
        }
      }
    }
    return version.toString();
  }

  String text() {
    StringBuilder text = new StringBuilder(name).append('\n').append(form).append('\n');
    text.append(version);
    for (List<String> section : members) {
      text.append('\n').append(String.join(";", section));
    }
    return text.toString();
  }

  static Outline parse(String text) {
    String[] lines = text.split("\n", -1);
    List<List<String>> members = new ArrayList<>();
    for (int line = 3; line < lines.length; line++) {
      members.add(lines[line].isEmpty() ? List.of() : List.of(lines[line].split(";", -1)));
    }
    return new Outline(lines[0], lines[1], lines[2], members);
  }

  /**
   * A reader that decodes bytes of this outline into the known class. Throws {@link
   * InvalidClassException}, undeclared, if the two differ too much.
   */
  Reader readAs(KnownClass known, boolean underKryo) {
    Outline own = parse(known.outline());
    Reader reader = null;
    if (form.equals(own.form) && members.size() == own.members.size()) {
      if (members.equals(own.members)) {
        reader = known.layout();
      } else if (!version.isEmpty() && version.equals(own.version)) {
        reader = !underKryo || survivesKryo(own) ? known.layout().reading(members) : null;
      }
    }
    if (reader == null) {
      throw Unchecked.rethrow(
          new InvalidClassException(
              name,
              ("it was written as %s %s, but in this JVM it is %s %s. Give every executor the same"
                      + " jars. Read a checkpoint with the class and serializer that wrote it, or"
                      + " compute the data again.")
                  .formatted(form, members, own.form, own.members)));
    }
    return reader;
  }

  /** Whether Kryo would survive the change. It writes no field names, and enums by ordinal. */
  private boolean survivesKryo(Outline own) {
    return form.equals(Layouts.ENUM)
        ? Collections.indexOfSubList(own.members.get(0), members.get(0)) == 0
        : !form.startsWith(KryoRules.FORM);
  }
}
