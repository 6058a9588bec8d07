import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;

/** A second agent, which prints each class that jompt loads on a thread of the application's. */
public class LoadWitness implements ClassFileTransformer {
  public static void premain(String options, Instrumentation instrumentation) {
    LoadWitness witness = new LoadWitness();
    witness.transform(null, "", null, null, null);
    instrumentation.addTransformer(witness);
  }

  @Override
  public byte[] transform(ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain, byte[] bytes) {
    StackTraceElement hook = null;
    boolean isApplications = false;
    for (StackTraceElement frame : new Throwable().getStackTrace()) {
      hook = hook == null && frame.getClassName().startsWith("jompt.") ? frame : hook;
      isApplications |= frame.getClassName().startsWith("Contends") || frame.getMethodName().equals("runWorker");
    }
    if (isApplications && hook != null) {
      System.out.println(name.concat(" was loaded by ").concat(hook.toString()));
    } else if ("Contends$Done".equals(name)) {
      System.out.println("the program loaded Contends$Done");
    }
    return null;
  }
}
