package jompt.it.doctor;

import jompt.it.harness.Child;
import jompt.it.harness.Command;
import jompt.it.harness.Jdk;

/** Asks a JVM about itself, with a tool that is not ours. */
final class Jcmd {
  private Jcmd() {}

  static String run(Jdk jdk, Child jvm, String command) {
    return Command.jdkTool(jdk, "jcmd", jvm.pid(), command).run().succeeded().out();
  }
}
