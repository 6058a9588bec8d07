package jompt.internal.model.tables;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ClassMemoTest {
  private final ClassMemo<String> memo = new ClassMemo<>(16);

  @Test
  void anyTwoClassesThatTakeTurnsAreBothRemembered() {
    for (Class<?> other : classes(200)) {
      ClassMemo<String> fresh = new ClassMemo<>(16);
      for (Class<?> type : List.of(Object.class, other, Object.class, other)) {
        if (fresh.get(type) == null) {
          fresh.put(type, type.getName());
        }
      }

      assertThat(fresh.get(Object.class)).isEqualTo("java.lang.Object");
      assertThat(fresh.get(other)).isEqualTo(other.getName());
    }
  }

  @Test
  void aClassThatWasDisplacedGetsNoOthersAnswer() {
    List<Class<?>> types = classes(200);
    types.forEach(type -> memo.put(type, type.getName()));

    assertThat(types).anyMatch(type -> memo.get(type) == null);
    assertThat(types).allSatisfy(type -> assertThat(memo.get(type)).isIn(null, type.getName()));
  }

  private static List<Class<?>> classes(int count) {
    return Stream.<Class<?>>iterate(String.class, Class::arrayType).limit(count).toList();
  }
}
