package jompt.internal.agent.cli;

import com.sun.tools.attach.VirtualMachine;
import com.sun.tools.attach.VirtualMachineDescriptor;
import java.util.Comparator;
import java.util.List;
import jompt.internal.tools.text.Printable;

/**
 * Lists the JVMs that a command could be about. This needs {@code jdk.attach}, so it is apart from
 * {@link Main}, whose methods picocli must be able to read on a Java without that module.
 */
final class JvmList {
  private static final int LONGEST_JVM_NAME = 100;

  private JvmList() {}

  static void print() {
    String self = Long.toString(ProcessHandle.current().pid());
    List<VirtualMachineDescriptor> jvms =
        VirtualMachine.list().stream()
            .filter(jvm -> !jvm.id().equals(self))
            .sorted(Comparator.comparingLong(jvm -> Long.parseLong(jvm.id())))
            .toList();
    System.out.println(jvms.isEmpty() ? "No JVM of this user is running." : "     PID  JVM");
    for (VirtualMachineDescriptor jvm : jvms) {
      System.out.printf(
          "%8s  %s%n", jvm.id(), Printable.cut(Printable.of(jvm.displayName()), LONGEST_JVM_NAME));
    }
  }
}
