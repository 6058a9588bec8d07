package jompt.it.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;

/** The one finding that a scenario must get: its verdict, and some of its threads and words. */
record Answer(String program, String verdict, List<String> threads, List<String> words) {
  Answer(String program, String verdict, List<String> threads, String... words) {
    this(program, verdict, threads, List.of(words));
  }

  static List<String> programsOf(List<Answer> answers) {
    return answers.stream().map(Answer::program).toList();
  }

  void check(List<Found> findings) {
    assertThat(findings).as(program).extracting(Found::verdict).containsExactly(verdict);
    assertThat(findings.get(0).threads()).containsAll(threads);
    assertThat(findings.get(0).message()).contains(words);
  }
}
