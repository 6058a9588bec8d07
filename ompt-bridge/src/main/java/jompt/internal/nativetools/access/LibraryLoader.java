package jompt.internal.nativetools.access;

/** Makes the one restricted call. */
public final class LibraryLoader {
  private LibraryLoader() {}

  /** Loads a JNI library into this class's loader. */
  public static void load(String file) {
    System.load(file);
  }
}
