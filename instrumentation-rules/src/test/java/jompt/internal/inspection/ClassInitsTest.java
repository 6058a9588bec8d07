package jompt.internal.inspection;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class ClassInitsTest {
  @Test
  void readsTheClassWhereTheDumpNamesItAndTheWaitWhereItDoesNot() {
    String dump =
        """
        "new #7 jvm" #21 [300] prio=5 tid=0x1 nid=300 waiting on condition  [0x2]
           java.lang.Thread.State: RUNNABLE
        \tat A.run(A.java:3)
        \t- waiting on the Class initialization monitor for com.acme.Table$Row

        "old jvm" #22 prio=5 tid=0x1 nid=0x12d in Object.wait()  [0x2]
           java.lang.Thread.State: RUNNABLE

        "plain wait" #23 prio=5 tid=0x1 nid=0x12e in Object.wait()  [0x2]
           java.lang.Thread.State: WAITING (on object monitor)

        "busy" #24 prio=5 tid=0x1 nid=0x12f runnable  [0x2]
           java.lang.Thread.State: RUNNABLE
        """;

    assertThat(ClassInits.parse(dump)).isEqualTo(Map.of(21L, "com.acme.Table$Row", 22L, ""));
  }
}
