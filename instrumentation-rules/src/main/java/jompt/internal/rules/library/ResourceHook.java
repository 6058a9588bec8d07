package jompt.internal.rules.library;

import jdk.internal.vm.annotation.DontInline;
import jompt.internal.model.resources.ResourceRecord;
import jompt.internal.model.resources.ResourceWait;
import jompt.internal.model.resources.Resources;
import jompt.internal.model.threads.ThreadRecord;
import jompt.ompt.integration.Statement;
import org.jspecify.annotations.Nullable;

/** A place where a resource's units are taken or given back. */
public final class ResourceHook extends LibraryHook {
  private final LibraryResource reader;

  public ResourceHook(Plan plan, LibraryResource reader) {
    super(plan);
    this.reader = reader;
  }

  @Override
  @DontInline
  @Nullable Object begin(
      ThreadRecord thread, @Nullable Object resource, @Nullable Object item, long number) {
    if (role == Statement.Role.TAKES) {
      return take(thread, resource);
    }
    if (role == Statement.Role.CHOSEN_BY) {
      choose(thread, item);
    } else if (role == Statement.Role.RESOURCE
        && resource != null
        && thread.model.counts
        && !reader.isChosen()) {
      thread.model.objects.created(resource);
    } else if (resource != null && item != null) {
      Resources.giveBack(thread, resource, item);
    }
    return null;
  }

  @Override
  void end(ThreadRecord thread, Object token, @Nullable Object unit, @Nullable Throwable thrown) {
    if (reader.isChosen()) {
      LibraryNotes notes = LibraryNotes.of(thread);
      notes.undecided = null;
      notes.chosen = null;
    }
    ((ResourceWait) token).finish(thrown == null ? unit : null);
  }

  private @Nullable ResourceWait take(ThreadRecord thread, @Nullable Object resource) {
    if (!reader.isChosen()) {
      return resource == null ? null : Resources.beginTake(thread, resource, reader);
    }
    ResourceWait wait = Resources.beginTake(thread, null, reader);
    if (wait != null) {
      LibraryNotes.of(thread).undecided = wait;
    }
    return wait;
  }

  private void choose(ThreadRecord thread, @Nullable Object resource) {
    LibraryNotes notes = LibraryNotes.of(thread);
    ResourceWait wait = notes.undecided;
    if (wait != null && resource != null) {
      notes.undecided = null;
      notes.chosen = resource;
      reader.number(resource);
      // The taking may be described with another class of resource than the one that is chosen.
      ResourceRecord.of(thread, resource, reader);
      wait.setResource(resource);
    }
  }
}
