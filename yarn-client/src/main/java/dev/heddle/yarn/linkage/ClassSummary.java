package dev.heddle.yarn.linkage;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Attribute;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * What a class file declares and what it links to, under the JVM's internal names.
 *
 * @param format the major version of the class file format
 * @param marks the names of the attributes that compilers other than Java's leave
 * @param declaredMembers each field's and method's name, followed by its descriptor
 */
public record ClassSummary(
    String name,
    int format,
    Set<String> marks,
    List<String> parents,
    Set<String> declaredMembers,
    Set<String> usedClasses,
    List<Reference> usedMembers) {
  /** The mark of a top-level class from Scala 2. The signature's minor version follows it. */
  public static final String SCALA_SIGNATURE = "ScalaSig 5.";

  /** Java 8's class file format, which Scala has used since 2.12. */
  private static final int FORMAT_OF_SCALA_2_12 = 52;

  private static final int FORMAT_OFFSET = 6;
  private static final int CLASS_TAG = 7;

  private static final int FIELD_TAG = 9;
  private static final int INTERFACE_METHOD_TAG = 11;

  /** A use of a field or a method. */
  public record Reference(String owner, String name, String descriptor) {
    @Override
    public String toString() {
      String member = owner.replace('/', '.') + "." + name;
      if (!descriptor.startsWith("(")) {
        return member;
      }
      StringJoiner call = new StringJoiner(", ", member + "(", ")");
      for (Type parameter : Type.getArgumentTypes(descriptor)) {
        call.add(parameter.getClassName());
      }
      return call.toString();
    }
  }

  public boolean isFromScala() {
    for (String mark : marks) {
      if (mark.startsWith("Scala")) {
        return true;
      }
    }
    return false;
  }

  /** Whether it uses a class whose name starts with a prefix. */
  public boolean uses(String prefix) {
    for (String used : usedClasses) {
      if (used.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }

  /** Tells by an old file format, or the {@code $class} that held a trait's code until 2.11. */
  public boolean isBeforeScala212() {
    boolean old = format < FORMAT_OF_SCALA_2_12;
    for (String used : usedClasses) {
      old |= used.endsWith("$class") && used.startsWith(ProgramJar.SCALA);
    }
    return old && isFromScala();
  }

  public static ClassSummary read(byte[] bytes, String name) throws IOException {
    try {
      return of(new ClassReader(bytes));
    } catch (RuntimeException e) {
      throw new IOException(name + ".class is not a class file that Heddle can read", e);
    }
  }

  private static ClassSummary of(ClassReader reader) {
    List<String> parents = new ArrayList<>(List.of(reader.getInterfaces()));
    if (reader.getSuperName() != null) {
      parents.add(reader.getSuperName());
    }
    Set<String> classes = new LinkedHashSet<>();
    List<Reference> members = new ArrayList<>();

    char[] buffer = new char[reader.getMaxStringLength()];
    for (int item = 1; item < reader.getItemCount(); item++) {
      int at = reader.getItem(item);
      // The second half of a long or a double has no offset.
      int tag = at == 0 ? 0 : reader.readByte(at - 1);
      if (tag == CLASS_TAG) {
        String name = reader.readUTF8(at, buffer);
        classes.add(
            name.endsWith(";") ? name.substring(name.indexOf('L') + 1, name.length() - 1) : name);

      } else if (tag >= FIELD_TAG && tag <= INTERFACE_METHOD_TAG) {
        int signature = reader.getItem(reader.readUnsignedShort(at + 2));
        members.add(
            new Reference(
                reader.readClass(at, buffer),
                reader.readUTF8(signature, buffer),
                reader.readUTF8(signature + 2, buffer)));
      }
    }
    Declarations declared = new Declarations();
    reader.accept(declared, new Attribute[] {new Signature("ScalaSig")}, ClassReader.SKIP_CODE);
    int format = reader.readUnsignedShort(FORMAT_OFFSET);
    return new ClassSummary(
        reader.getClassName(), format, declared.marks, parents, declared.members, classes, members);
  }

  /** Puts the signature's version in the attribute's name, since ASM hides its content. */
  private static final class Signature extends Attribute {
    Signature(String name) {
      super(name);
    }

    @Override
    protected Attribute read(
        ClassReader reader, int offset, int length, char[] buffer, int code, Label[] labels) {
      return new Signature(SCALA_SIGNATURE + reader.readByte(offset + 1));
    }
  }

  private static final class Declarations extends ClassVisitor {
    final Set<String> members = new HashSet<>();
    final Set<String> marks = new HashSet<>();

    Declarations() {
      super(Opcodes.ASM9);
    }

    @Override
    public void visitAttribute(Attribute attribute) {
      marks.add(attribute.type);
    }

    @Override
    public @Nullable FieldVisitor visitField(
        int access, String name, String descriptor, String signature, Object value) {
      members.add(name + descriptor);
      return null;
    }

    @Override
    public @Nullable MethodVisitor visitMethod(
        int access, String name, String descriptor, String signature, String[] exceptions) {
      members.add(name + descriptor);
      return null;
    }
  }
}
