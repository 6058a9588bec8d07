package jompt.it.profile;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import jompt.it.harness.Project;
import jompt.it.harness.Requires;
import org.openqa.selenium.By;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogType;

/** Headless Chromium, showing one report at a time. */
final class Browser implements AutoCloseable {
  private static final int WIDTH = 1280;
  private static final int MAX_HEIGHT = 6000;

  private final ChromeDriver driver;

  Browser() {
    ChromeOptions options = new ChromeOptions();
    options.setBinary(Requires.program("chromium").toFile());
    options.setPageLoadTimeout(Duration.ofMinutes(1));
    options.addArguments(
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "--window-size=" + WIDTH + ",1000");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder()
                .usingDriverExecutable(Requires.program("chromedriver").toFile())
                .build(),
            options);
  }

  /** Opens a page, and leaves its picture in {@code target/screenshots}. */
  void open(URI page, String pictureName) {
    driver.get(page.toString());
    assertNoErrors();
    // A live page asks its own JVM for news. A saved one asks for nothing.
    assertThat(
            script(
                "performance.getEntriesByType('resource').filter(each => !each.name.startsWith(location.origin + '/')).length"))
        .isEqualTo(0L);
    assertThat(script("document.documentElement.scrollWidth <= innerWidth")).isEqualTo(true);
    assertThat(text("main")).doesNotContain("NaN", "undefined", "Infinity");

    long height = (Long) script("document.body.scrollHeight + outerHeight - innerHeight + 40");
    driver.manage().window().setSize(new Dimension(WIDTH, (int) Math.min(MAX_HEIGHT, height)));
    try {
      Path folder = Files.createDirectories(Project.TARGET.resolve("screenshots"));
      Files.write(folder.resolve(pictureName + ".png"), driver.getScreenshotAs(OutputType.BYTES));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  void assertNoErrors() {
    assertThat(driver.manage().logs().get(LogType.BROWSER).getAll()).isEmpty();
  }

  /** Leaves a live page, which would otherwise go on asking a JVM that has ended. */
  void leave() {
    driver.get("about:blank");
    driver.manage().logs().get(LogType.BROWSER);
  }

  /** Drags over the first match, between two fractions of its width. */
  void drag(String selector, double from, double to) {
    List<?> box =
        (List<?>)
            script(
                "(box => [box.left, box.width, box.top + box.height / 2])(document.querySelector('"
                    + selector
                    + "').getBoundingClientRect())");
    double[] at = box.stream().mapToDouble(each -> ((Number) each).doubleValue()).toArray();
    new Actions(driver)
        .moveToLocation((int) (at[0] + from * at[1]), (int) at[2])
        .clickAndHold()
        .moveToLocation((int) (at[0] + to * at[1]), (int) at[2])
        .release()
        .perform();
  }

  void type(String selector, String text) {
    driver.findElement(By.cssSelector(selector)).sendKeys(text);
  }

  Object script(String expression) {
    return driver.executeScript("return " + expression);
  }

  List<WebElement> all(String selector) {
    return driver.findElements(By.cssSelector(selector));
  }

  /** Reads in one step, as a live page may be drawn again at any time. */
  String text(String selector) {
    return texts(selector).get(0);
  }

  List<String> texts(String selector) {
    List<?> texts =
        (List<?>)
            driver.executeScript(
                "return [...document.querySelectorAll(arguments[0])].map(each => each.innerText)",
                selector);
    return texts.stream().map(String::valueOf).toList();
  }

  /** Clicks the first match whose text contains {@code text}. */
  void click(String selector, String text) {
    driver.executeScript(
        "[...document.querySelectorAll(arguments[0])].find(each => each.innerText.includes(arguments[1])).click()",
        selector,
        text);
    assertNoErrors();
  }

  @Override
  public void close() {
    driver.quit();
  }
}
