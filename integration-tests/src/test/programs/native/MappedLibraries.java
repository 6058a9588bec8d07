import java.nio.file.Files;
import java.nio.file.Path;

/** Says whether jompt's C library is in this process. */
public class MappedLibraries {
  public static void main(String[] arguments) throws Exception {
    System.out.println("bridge=" + Files.readString(Path.of("/proc/self/maps")).contains("libjompt"));
  }
}
