package jompt.internal.agent;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import jompt.internal.tools.files.FileClaim;
import jompt.internal.tools.report.ReportFile;
import jompt.internal.tools.report.Reports;
import jompt.ompt.Ompt;
import jompt.ompt.Tool;
import jompt.ompt.ToolContext;
import org.jspecify.annotations.Nullable;

/** Writes the {@code report} files. It is a tool so that it finishes before a user's can hang. */
final class ReportsAtExit implements Tool {
  private final List<FileClaim> files = new ArrayList<>();
  private final Function<Ompt, Reports> reporter;
  private @Nullable Reports reports;

  /** Complains now of a file that cannot be written, rather than after the run. */
  ReportsAtExit(List<Path> wanted, Function<Ompt, Reports> reporter, Consumer<String> problems) {
    this.reporter = reporter;
    for (Path file : wanted) {
      try {
        files.add(ReportFile.claim(file, problems));
      } catch (IOException unwritable) {
        problems.accept(String.valueOf(unwritable.getMessage()));
      }
    }
  }

  @Override
  public String name() {
    return "report";
  }

  @Override
  public boolean initialize(ToolContext context) {
    reports = reporter.apply(context.ompt());
    return true;
  }

  @Override
  public void finish() {
    if (reports == null) {
      return;
    }
    for (FileClaim file : files) {
      try (file) {
        reports.write(file.name());
      } catch (IOException unwritable) {
        Console.say(String.valueOf(unwritable.getMessage()));
      } catch (RuntimeException | OutOfMemoryError failure) {
        Console.say("cannot make the report " + file.name() + ": " + failure);
      }
    }
  }
}
