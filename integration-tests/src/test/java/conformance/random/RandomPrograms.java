package conformance.random;

import java.io.FileInputStream;
import java.io.ObjectInputStream;
import java.util.List;
import jompt.ompt.Ompt;

/** Runs each program of a serialized list, after a marker in the event log that spells it out. */
public final class RandomPrograms {
  private static final int MARKER_COMMAND = 64;

  private RandomPrograms() {}

  public static void main(String[] arguments) throws Exception {
    List<?> programs;
    try (ObjectInputStream in = new ObjectInputStream(new FileInputStream(arguments[0]))) {
      programs = (List<?>) in.readObject();
    }
    for (Object program : programs) {
      Ompt.find().ifPresent(ompt -> ompt.controlTool(MARKER_COMMAND, 0, program.toString()));
      Leftovers leftovers = new Leftovers();
      Interpreter interpreter = new Interpreter(leftovers);
      leftovers.start(false, () -> interpreter.run((Step) program));
      leftovers.awaitAll();
    }
    System.out.println("ran " + programs.size());
  }
}
