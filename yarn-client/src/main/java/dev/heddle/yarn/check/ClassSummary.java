package dev.heddle.yarn.check;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * What a class file declares and what it links to, under the JVM's internal names.
 *
 * @param declaredMembers each field's and method's name, followed by its descriptor
 */
record ClassSummary(
    String name,
    List<String> parents,
    Set<String> declaredMembers,
    Set<String> usedClasses,
    List<Reference> usedMembers) {
  private static final int CLASS_TAG = 7;
  private static final int FIELD_TAG = 9;
  private static final int INTERFACE_METHOD_TAG = 11;

  record Reference(String owner, String name, String descriptor) {}

  static ClassSummary read(InputStream in, String file) throws IOException {
    try {
      return of(new ClassReader(in));
    } catch (RuntimeException e) {
      throw new IOException(file + " is not a class file that Heddle can read", e);
    }
  }

  private static ClassSummary of(ClassReader reader) {
    List<String> parents = new ArrayList<>(List.of(reader.getInterfaces()));
    if (reader.getSuperName() != null) {
      parents.add(reader.getSuperName());
    }
    Set<String> classes = new HashSet<>();
    List<Reference> members = new ArrayList<>();
    char[] buffer = new char[reader.getMaxStringLength()];
    for (int item = 1; item < reader.getItemCount(); item++) {
      int at = reader.getItem(item);
      // The second half of a long or a double has no offset.
      int tag = at == 0 ? 0 : reader.readByte(at - 1);
      if (tag == CLASS_TAG) {
        classes.add(reader.readUTF8(at, buffer).replaceAll("^\\[+L|;$", ""));
      } else if (tag >= FIELD_TAG && tag <= INTERFACE_METHOD_TAG) {
        int signature = reader.getItem(reader.readUnsignedShort(at + 2));
        members.add(
            new Reference(
                reader.readClass(at, buffer),
                reader.readUTF8(signature, buffer),
                reader.readUTF8(signature + 2, buffer)));
      }
    }
    return new ClassSummary(reader.getClassName(), parents, declared(reader), classes, members);
  }

  private static Set<String> declared(ClassReader reader) {
    Set<String> members = new HashSet<>();
    reader.accept(
        new ClassVisitor(Opcodes.ASM9) {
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
        },
        ClassReader.SKIP_CODE);
    return members;
  }
}
