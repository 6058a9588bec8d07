package jompt.it.agent;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jompt.it.harness.Project;
import org.junit.jupiter.api.Test;

class DocumentationIT {
  private static final Path README = Project.ROOT.resolve("README.md");
  private static final Pattern LOCAL_LINK =
      Pattern.compile("]\\((?!\\w+:)([^)#]*)(?:#([^)]*))?\\)");

  @Test
  void theReadmeListsEveryPage() throws IOException {
    assertThat(Project.read(README))
        .contains(pages().stream().map(page -> "(docs/" + page.getFileName() + ")").toList());
  }

  @Test
  void everyLinkLeadsToAFileAndItsHeading() throws IOException {
    List<Path> files = new ArrayList<>(pages());
    files.addAll(List.of(README, Project.ROOT.resolve("CONTRIBUTING.md")));
    for (Path file : files) {
      Matcher link = LOCAL_LINK.matcher(Project.read(file));
      while (link.find()) {
        Path target = link.group(1).isEmpty() ? file : file.resolveSibling(link.group(1));
        assertThat(target).as("linked from %s", file).exists();
        if (link.group(2) != null) {
          assertThat(anchors(target)).as("linked from %s", file).contains(link.group(2));
        }
      }
    }
  }

  private static List<Path> pages() throws IOException {
    try (Stream<Path> files = Files.list(Project.ROOT.resolve("docs"))) {
      return files.filter(file -> file.toString().endsWith(".md")).toList();
    }
  }

  private static List<String> anchors(Path page) {
    return Project.read(page)
        .lines()
        .filter(line -> line.startsWith("#"))
        .map(line -> line.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", ""))
        .map(heading -> heading.strip().replace(' ', '-'))
        .toList();
  }
}
