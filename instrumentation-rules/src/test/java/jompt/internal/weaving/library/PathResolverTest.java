package jompt.internal.weaving.library;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import jompt.ompt.integration.Place;
import jompt.ompt.integration.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PathResolverTest {
  private static final String SHOP = "jompt/internal/weaving/library/PathResolverTest$Shop";

  private final LoaderView classes = new LoaderView(PathResolverTest.class.getClassLoader());
  private final PathResolver paths = new PathResolver(classes, "jompt/internal/weaving/library/");

  @SuppressWarnings("unused")
  static final class Shop {
    static int shared;
    int open;
    double load;
    Runnable task;
    int[] sizes;

    void serve(int number, Runnable order) {
      order.run();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "opne; there is no field jompt.internal.weaving.library.PathResolverTest$Shop.opne",
        "shared; there is no field",
        "load; load is of type double, not an integer",
        "open.value; int has no value",
        "task.(Shpo).open; there is no class jompt.internal.weaving.library.Shpo",
        "task.(java.lang.Runnable); which is an interface",
        "sizes[]; is not an array of objects",
        "task.(PathResolverTest$Shop; there is no field",
        "'open.'; int has no",
        "shut|closed; Shop.shut"
      })
  void saysWhatIsWrongWithAFigure(String path, String problem) {
    assertThatThrownBy(() -> paths.toNumber(SHOP, path))
        .isInstanceOf(Mismatch.class)
        .hasMessageContaining(problem);
  }

  @Test
  void neverTakesANumberForAnObject() {
    assertThatThrownBy(() -> paths.toObject(SHOP, "open"))
        .hasMessage("open is of type int, not an object");
  }

  @Test
  void saysWhatIsWrongWithAPlace() {
    Place serve = Place.method("PathResolverTest$Shop", "serve");
    assertThat(resolve(serve.with("arg1"))).hasSize(1);
    assertThat(resolve(serve.calling("run")))
        .singleElement()
        .matches(match -> match.item().equals("receiver"));
    assertThat(resolve(serve.calling("walk").optional())).isEmpty();
    assertThat(resolve(serve.calling("walk").or(serve.calling("run")))).hasSize(1);
    assertThatThrownBy(() -> resolve(serve)).hasMessageContaining("there is no object arg0");
    assertThatThrownBy(() -> resolve(serve.calling("walk").ifClassExists()))
        .hasMessageEndingWith("serve does not call walk");
    assertThatThrownBy(() -> resolve(serve.with("arg1").ifTrue()))
        .hasMessageEndingWith("returns no boolean");
    assertThatThrownBy(() -> resolve(Place.method("PathResolverTest$Shop", "serve(long,Runnable)")))
        .hasMessageContaining("there is no method");
  }

  private List<PlaceResolver.Match> resolve(Place place) {
    return new PlaceResolver(classes, paths)
        .resolve(place, new PlaceResolver.Purpose(Statement.Role.SUBMITS, List.of(SHOP), false));
  }
}
