package jompt.it.harness;

/** Asks a JVM about itself, with a tool that is not ours. */
public final class Jcmd {
  private Jcmd() {}

  public static String run(Jdk jdk, Child jvm, String command) {
    return Command.jdkTool(jdk, "jcmd", jvm.pid(), command).run().succeeded().out();
  }
}
