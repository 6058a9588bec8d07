package jompt.internal.rules.library;

import jompt.internal.model.resources.ResourceWait;
import jompt.internal.model.threads.ThreadRecord;
import jompt.internal.rules.Notes;
import org.jspecify.annotations.Nullable;

/** What the libraries' hooks remember about one thread. */
final class LibraryNotes {
  /** The pools of the library that made this thread a worker, among which it may move. */
  LibraryPool @Nullable [] employer;

  /** Whether the worker entered its loop after that was woven. */
  boolean inWovenLoop;

  /** The task whose run began when it was fetched, and the run's token. */
  @Nullable Object fetchedTask;

  @Nullable Object fetchedToken;

  /** The taking of a unit that is under way, until its resource has been chosen. */
  @Nullable ResourceWait undecided;

  /** The resource that was chosen for the taking under way. */
  @Nullable Object chosen;

  static LibraryNotes of(ThreadRecord thread) {
    Notes notes = Notes.of(thread);
    if (notes.library instanceof LibraryNotes own) {
      return own;
    }
    LibraryNotes own = new LibraryNotes();
    notes.library = own;
    return own;
  }
}
