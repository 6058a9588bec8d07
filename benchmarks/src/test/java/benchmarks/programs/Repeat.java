package benchmarks.programs;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.Executors;

/**
 * Runs a workload's driver once for each line of its input. The driver is loaded afresh each time,
 * for its static state, while its libraries stay warm.
 *
 * <p>Arguments: the driver's class folder, its name, and its own arguments.
 */
public final class Repeat {
  private Repeat() {}

  public static void main(String[] arguments) throws Exception {
    URL[] folder = {Path.of(arguments[0]).toUri().toURL()};
    Object driverArguments = Arrays.copyOfRange(arguments, 2, arguments.length);
    System.out.println("ready");
    for (int run = 1; System.in.read() >= 0; run++) {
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
      System.out.println("run " + run + " done");
    }
    System.exit(0);
  }
}
