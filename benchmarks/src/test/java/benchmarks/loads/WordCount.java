package benchmarks.loads;

import benchmarks.programs.Load;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A parallel stream splits 2,000 lines, and counts their words. */
public final class WordCount implements Load {
  private static final int VOCABULARY = 499;
  private final List<String> lines = IntStream.range(0, 2000).mapToObj(WordCount::line).toList();

  @Override
  public void step() {
    Map<String, Long> counts =
        lines.parallelStream()
            .flatMap(line -> Arrays.stream(line.split(" ")))
            .collect(Collectors.groupingBy(word -> word, Collectors.counting()));
    Load.check(counts.size() == VOCABULARY);
  }

  private static String line(int number) {
    return IntStream.range(0, 10)
        .mapToObj(place -> "word" + (number * 7 + place * place) % VOCABULARY)
        .collect(Collectors.joining(" "));
  }
}
