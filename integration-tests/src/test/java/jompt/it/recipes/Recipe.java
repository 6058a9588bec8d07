package jompt.it.recipes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jompt.it.harness.Project;

/** Takes the text of a recipe from the docs, so that what is tested is what is read. */
final class Recipe {
  private Recipe() {}

  /** Returns the first fenced block under a heading. */
  static String under(String page, String heading) {
    Matcher block =
        Pattern.compile("(?ms)^#+ " + Pattern.quote(heading) + "$.*?^```\\w+\n(.*?)^```")
            .matcher(Project.read(Project.ROOT.resolve("docs/" + page)));
    assertThat(block.find()).as("a block under %s in %s", heading, page).isTrue();
    return block.group(1);
  }
}
