package jompt.internal.classfiles;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.Opcodes;

/** Reads class files. */
public final class ClassFiles {
  private static final int CLASS_CONSTANT = 7;
  private static final int MAJOR_VERSION = 6;

  private ClassFiles() {}

  /** Returns one of the agent's own class files. */
  public static byte[] read(String internalName) {
    try (InputStream in =
        ClassFiles.class.getClassLoader().getResourceAsStream(internalName + ".class")) {
      if (in == null) {
        throw new IOException("the agent's jar has no " + internalName);
      }
      return in.readAllBytes();
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
  }

  /** Returns a reader, even for the class file of a Java that is newer than Byte Buddy. */
  public static ClassReader reader(byte[] classFile) {
    try {
      return new ClassReader(classFile);
    } catch (IllegalArgumentException tooNew) {
      // Only the constructor checks the version, and the reader keeps this array.
      byte[] copy = classFile.clone();
      copy[MAJOR_VERSION] = 0;
      copy[MAJOR_VERSION + 1] = (byte) Opcodes.V17;
      ClassReader reader = new ClassReader(copy);
      System.arraycopy(classFile, MAJOR_VERSION, copy, MAJOR_VERSION, 2);
      return reader;
    }
  }

  /** Returns the internal names of the classes that one of the agent's own refers to. */
  public static List<String> referencesOf(String internalName) {
    ClassReader reader = new ClassReader(read(internalName));
    char[] buffer = new char[reader.getMaxStringLength()];
    List<String> names = new ArrayList<>();
    for (int item = 1; item < reader.getItemCount(); item++) {
      int offset = reader.getItem(item);
      if (offset > 0 && reader.readByte(offset - 1) == CLASS_CONSTANT) {
        names.add(reader.readUTF8(offset, buffer));
      }
    }
    return names;
  }
}
