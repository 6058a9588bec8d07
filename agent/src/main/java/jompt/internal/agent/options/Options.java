package jompt.internal.agent.options;

import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Properties;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import jompt.internal.agent.options.Settings.Setting;
import org.jspecify.annotations.Nullable;

/**
 * The value of each {@link Option}. What is switched off is empty, and {@code maxSize} is in bytes.
 */
public record Options(
    OptionalInt port,
    String host,
    Optional<String> token,
    Mode mode,
    List<Path> reports,
    Optional<Duration> history,
    Optional<Path> incidents,
    Optional<URI> otlp,
    Optional<Path> trace,
    Optional<Path> events,
    long maxSize,
    List<Path> tools,
    List<Path> integrations,
    List<String> application,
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
    Optional<Path> config = sources.unlessOff(Option.CONFIG, Values::path);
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
        sources.optional(Option.TOKEN, Values::token),
        sources.orDefault(Option.MODE, Values::mode),
        sources.allUnlessOff(Option.REPORT, Values::reportPath),
        sources.orDefault(Option.HISTORY, text -> Values.unlessOff(text, Values::duration)),
        sources.unlessOff(Option.INCIDENTS, Values::path),
        sources.unlessOff(Option.OTLP, Values::url),
        sources.unlessOff(Option.TRACE, Values::path),
        sources.unlessOff(Option.EVENTS, Values::path),
        sources.orDefault(Option.MAXSIZE, Values::bytes),
        sources.allUnlessOff(Option.TOOL, Values::path),
        sources.allUnlessOff(Option.INTEGRATION, Values::path),
        Values.packages(sources.names(Option.APPLICATION)),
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

    /** Off is a value like any other, so it overrules a weaker source. */
    <T> Optional<T> unlessOff(Option option, Function<String, T> parser) {
      return optional(option, text -> Values.unlessOff(text, parser)).flatMap(Function.identity());
    }

    /** Off cancels the values before it. */
    <T> List<T> allUnlessOff(Option option, Function<String, T> parser) {
      List<T> values = new ArrayList<>();
      for (Optional<T> value : all(option, text -> Values.unlessOff(text, parser))) {
        if (value.isPresent()) {
          values.add(value.get());
        } else {
          values.clear();
        }
      }
      return List.copyOf(values);
    }

    /** No name holds a separator, so unlike a path it is split even where it was quoted. */
    List<String> names(Option option) {
      List<String> names = new ArrayList<>();
      for (String list : allUnlessOff(option, Function.identity())) {
        Arrays.stream(list.split("[,;\\s]+")).filter(name -> !name.isEmpty()).forEach(names::add);
      }
      return List.copyOf(names);
    }

    <T> List<T> all(Option option, Function<String, T> parser) {
      Set<T> values = new LinkedHashSet<>();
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
