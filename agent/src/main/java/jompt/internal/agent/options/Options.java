package jompt.internal.agent.options;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Properties;
import java.util.function.Consumer;
import java.util.function.Function;
import jompt.internal.agent.options.Settings.Setting;
import org.jspecify.annotations.Nullable;

/** The value of each {@link Option}. The port is empty for {@code port=off}. */
public record Options(
    OptionalInt port,
    String host,
    Mode mode,
    List<Path> reports,
    Optional<Path> trace,
    Optional<Path> events,
    List<Path> tools,
    Duration stall,
    List<String> include,
    List<String> exclude,
    boolean help,
    boolean version) {

  /**
   * Takes each option from the first source that has a good value for it: the argument, system
   * properties, the environment, the {@code config} file, the default.
   *
   * @param problems gets one line for each unknown option or bad value
   */
  public static Options read(
      @Nullable String argument,
      Properties properties,
      Map<String, String> environment,
      Consumer<String> problems) {
    Sources sources = new Sources(problems);
    sources.add(Settings.ofArgument(argument, problems));
    sources.add(Settings.ofProperties(properties, problems));
    sources.add(Settings.ofEnvironment(environment, problems));
    Optional<Path> config = sources.optional(Option.CONFIG, Values::path);
    if (config.isPresent()) {
      Settings file = ConfigFile.read(config.get(), problems);
      for (Setting nested : file.get(Option.CONFIG)) {
        problems.accept("ignored " + nested.label() + ": one config file cannot name another.");
      }
      sources.add(file);
    }
    return new Options(
        sources.orDefault(Option.PORT, Values::port),
        sources.orDefault(Option.HOST, Values::host),
        sources.orDefault(Option.MODE, Values::mode),
        sources.all(Option.REPORT, Values::reportPath),
        sources.optional(Option.TRACE, Values::path),
        sources.optional(Option.EVENTS, Values::path),
        sources.all(Option.TOOL, Values::path),
        sources.orDefault(Option.STALL, Values::duration),
        sources.names(Option.INCLUDE),
        sources.names(Option.EXCLUDE),
        sources.optional(Option.HELP, Values::flag).orElse(false),
        sources.optional(Option.VERSION, Values::flag).orElse(false));
  }

  /** The sources, strongest first. */
  private static final class Sources {
    private final List<Settings> sources = new ArrayList<>();
    private final Consumer<String> problems;

    Sources(Consumer<String> problems) {
      this.problems = problems;
    }

    void add(Settings source) {
      sources.add(source);
    }

    <T> T orDefault(Option option, Function<String, T> parser) {
      Optional<T> given = optional(option, parser);
      return given.isPresent() ? given.get() : parser.apply(option.defaultValue());
    }

    /** Of several values in one source, the last wins, as with the JVM's own flags. */
    <T> Optional<T> optional(Option option, Function<String, T> parser) {
      List<T> values = all(option, parser);
      return values.isEmpty() ? Optional.empty() : Optional.of(values.get(values.size() - 1));
    }

    /** No name holds a separator, so unlike a path it is split even where it was quoted. */
    List<String> names(Option option) {
      List<String> names = new ArrayList<>();
      for (String list : all(option, Function.identity())) {
        Arrays.stream(list.split("[,;\\s]+")).filter(name -> !name.isEmpty()).forEach(names::add);
      }
      return List.copyOf(names);
    }

    <T> List<T> all(Option option, Function<String, T> parser) {
      List<T> values = new ArrayList<>();
      for (Settings source : sources) {
        for (Setting setting : source.get(option)) {
          try {
            T value = parser.apply(setting.value());
            values.remove(value);
            values.add(value);
          } catch (IllegalArgumentException bad) {
            problems.accept("ignored " + setting.label() + ": " + bad.getMessage());
          }
        }
        if (!values.isEmpty()) {
          break;
        }
      }
      return List.copyOf(values);
    }
  }
}
