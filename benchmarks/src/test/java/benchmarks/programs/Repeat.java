package benchmarks.programs;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.Executors;

/**
 * Runs a workload's driver several times in one JVM, and then stays up until its input ends. The
 * driver is loaded afresh each time, for its static state, while its libraries stay warm.
 *
 * <p>Arguments: the driver's class folder, its name, the number of runs, and its own arguments.
 */
public final class Repeat {
  private Repeat() {}

  public static void main(String[] arguments) throws Exception {
    URL[] folder = {Path.of(arguments[0]).toUri().toURL()};
    Object driverArguments = Arrays.copyOfRange(arguments, 3, arguments.length);
    for (int run = Integer.parseInt(arguments[2]); run > 0; run--) {
      try (URLClassLoader loader = new URLClassLoader(folder)) {
        loader
            .loadClass(arguments[1])
            .getMethod("main", String[].class)
            .invoke(null, driverArguments);
      }
      if (arguments[1].startsWith("Clojure")) {
        // The driver has shut down the pool of Clojure's futures.
        Class.forName("clojure.lang.Agent")
            .getField("soloExecutor")
            .set(null, Executors.newCachedThreadPool());
      }
    }
    System.out.println("all runs done");
    System.in.read();
    System.exit(0);
  }
}
