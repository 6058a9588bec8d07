package jompt.internal.nativetools;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;

/** Where {@code OMP_TOOL_VERBOSE_INIT} sends the steps of starting a tool. */
final class InitLog {
  private static final String VARIABLE = "OMP_TOOL_VERBOSE_INIT";
  private static final String PREFIX = "[jompt] ";

  private final Consumer<String> steps;
  private final Consumer<String> messages;
  private final boolean stepsAreMessages;

  InitLog(Map<String, String> environment, Consumer<String> messages) {
    String target = environment.getOrDefault(VARIABLE, "").strip();
    this.messages = messages;
    this.stepsAreMessages = target.equalsIgnoreCase("stderr");
    this.steps =
        switch (target.toLowerCase(Locale.ROOT)) {
          case "", "disabled" -> step -> {};
          case "stderr" -> messages;
          case "stdout" -> step -> System.out.println(PREFIX + step);
          default -> toFile(target, messages);
        };
  }

  private static Consumer<String> toFile(String name, Consumer<String> messages) {
    try {
      Path file = Files.write(Path.of(name), new byte[0]);
      return step -> {
        try {
          Files.write(file, (PREFIX + step + "\n").getBytes(UTF_8), APPEND);
        } catch (IOException fault) {
          messages.accept(step);
        }
      };
    } catch (IOException | InvalidPathException fault) {
      messages.accept(VARIABLE + ": cannot write " + name + " (" + fault + ")");
      return step -> {};
    }
  }

  /** Notes a step for those who asked. */
  void step(String line) {
    steps.accept(line);
  }

  /** Tells the user, whether or not they asked. */
  void problem(String line) {
    messages.accept(line);
    if (!stepsAreMessages) {
      steps.accept(line);
    }
  }
}
