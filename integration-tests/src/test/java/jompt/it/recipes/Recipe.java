package jompt.it.recipes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jompt.it.harness.Project;

/** Takes the text of a recipe from the docs, so that what is tested is what is read. */
public final class Recipe {
  private Recipe() {}

  /** Returns the first fenced block under a heading. */
  public static String under(String page, String heading) {
    return after(page, heading, "^```\\w+\n(.*?)^```");
  }

  /** Returns the options that the first command under a heading gives the agent. */
  public static String optionsUnder(String page, String heading) {
    return after(page, heading, "-javaagent:jompt\\.jar=(\\S+)");
  }

  private static String after(String page, String heading, String pattern) {
    Matcher found =
        Pattern.compile("(?ms)^#+ " + Pattern.quote(heading) + "$.*?" + pattern)
            .matcher(Project.read(Project.ROOT.resolve("docs/" + page)));
    assertThat(found.find()).as("%s under %s in %s", pattern, heading, page).isTrue();
    return found.group(1);
  }
}
