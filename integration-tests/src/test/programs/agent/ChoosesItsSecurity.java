import java.nio.file.Files;
import java.nio.file.Path;
import java.security.Security;
import java.util.Arrays;

/** Names a file of security settings in code, once it has read a line, and prints the effect. */
public class ChoosesItsSecurity {
  public static void main(String[] args) throws Exception {
    System.out.println("started");
    System.in.read();
    if (args[0].equals("tooLate")) {
      Security.getProperty("keystore.type");
    }
    Files.writeString(
        Path.of("own.security"), "jdk.tls.disabledAlgorithms=TLSv1.2\nsecurity.provider.2=SunJCE\n");
    System.setProperty("java.security.properties", "own.security");
    if (args[0].equals("providersFirst")) {
      Security.getProviders();
    }
    System.out.println(Security.getProperty("jdk.tls.disabledAlgorithms"));
    System.out.println(Arrays.toString(Security.getProviders()));
  }
}
