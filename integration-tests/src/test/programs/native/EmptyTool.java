import java.util.List;
import jompt.ompt.Callback;
import jompt.ompt.Tool;
import jompt.ompt.ToolContext;

/** The Java counterpart of c/empty_tool.c. */
public class EmptyTool implements Tool {
  @Override
  public boolean initialize(ToolContext context) {
    context.rewriteCallSites();
    for (Callback callback :
        List.of(
            Callback.TASK_CREATE, Callback.TASK_SCHEDULE,
            Callback.SYNC_REGION, Callback.SYNC_REGION_WAIT,
            Callback.MUTEX_ACQUIRE, Callback.MUTEX_ACQUIRED, Callback.MUTEX_RELEASED)) {
      context.setCallback(callback, true);
    }
    return true;
  }
}
