package jompt.internal.tools.files;

import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A file that one thread writes while the application runs. It is a plain file, which is claimed
 * and has a size limit, or else a pipe, a device or a standard stream.
 */
public final class StreamedFile implements Closeable {
  private static final List<String> OPEN_DESCRIPTORS =
      List.of("/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd");

  private final Path name;
  private final long limit;
  private final @Nullable FileClaim claim;

  // A stream and not a channel, because an interrupt would close a channel.
  private volatile @Nullable FileOutputStream out;
  private long length;

  /** Wraps a stream that is open already. */
  public StreamedFile(Path name, FileOutputStream out) {
    this(name, Long.MAX_VALUE, null, out);
  }

  private StreamedFile(
      Path name, long limit, @Nullable FileClaim claim, @Nullable FileOutputStream out) {
    this.name = name;
    this.limit = limit;
    this.claim = claim;
    this.out = out;
  }

  /**
   * Empties or creates a plain file. It leaves a pipe to {@link #awaitReader}, so it never blocks.
   *
   * @throws IOException with a message that is fit for the user
   */
  public static StreamedFile create(
      Path wanted, OutputKind kind, long limit, Consumer<String> notes) throws IOException {
    if (isStream(wanted)) {
      return new StreamedFile(wanted, Long.MAX_VALUE, null, null);
    }
    FileClaim claim = FileClaim.of(wanted, kind, notes);
    try {
      return new StreamedFile(
          claim.name(), limit, claim, new FileOutputStream(claim.name().toFile()));
    } catch (IOException failure) {
      claim.close();
      throw kind.cannotWrite(wanted, failure);
    }
  }

  /** Returns its name, which is not the wanted one if another JVM has that. */
  public Path name() {
    return name;
  }

  /** Opens a pipe, which blocks until it has a reader. */
  public void awaitReader() throws IOException {
    if (out == null) {
      out = new FileOutputStream(name.toFile(), /* append= */ true);
    }
  }

  /** Returns whether a pipe still waits for its first reader. For any thread. */
  public boolean lacksReader() {
    return out == null;
  }

  /** Ends {@link #awaitReader} by being the reader for a moment. For any thread. */
  public void stopAwaitingReader() {
    try {
      if (lacksReader() && Files.exists(name)) {
        new RandomAccessFile(name.toFile(), "rw").close();
      }
    } catch (IOException stillWaiting) {
      // The writer is a daemon, and ends with the JVM.
    }
  }

  /** Returns how many bytes have been written. */
  public long length() {
    return length;
  }

  /** Returns how many more bytes the size limit allows. */
  public long room() {
    return limit - length;
  }

  /** Returns why a file ends that has no more {@link #room}. */
  public String limitReached() {
    return "it reached maxsize, " + limit + " bytes";
  }

  /** Writes at the end. */
  public void append(byte[] bytes) throws IOException {
    Objects.requireNonNull(out).write(bytes);
    length += bytes.length;
  }

  /** Replaces all from an offset on, which needs no free space. It leaves a stream as it is. */
  public void replaceEnd(long offset, byte[] bytes) throws IOException {
    FileOutputStream open = out;
    if (open != null && !isStream(name)) {
      boolean unused = Thread.interrupted();
      open.getChannel().position(offset);
      open.write(bytes);
      length = offset + bytes.length;
      open.getChannel().truncate(length);
    }
  }

  /** Closes the file and keeps the claim, so that no other JVM replaces it while this one runs. */
  @Override
  public void close() throws IOException {
    FileOutputStream open = out;
    if (open != null) {
      open.close();
    }
  }

  /** Gives up the claim. For any thread. */
  public void release() {
    if (claim != null) {
      claim.close();
    }
  }

  private static boolean isStream(Path name) {
    for (String descriptor : OPEN_DESCRIPTORS) {
      if (name.startsWith(descriptor)) {
        return true;
      }
    }
    return Files.exists(name) && !Files.isRegularFile(name) && !Files.isDirectory(name);
  }
}
