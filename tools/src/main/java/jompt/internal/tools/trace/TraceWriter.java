package jompt.internal.tools.trace;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import jompt.internal.tools.threads.Threads;
import jompt.ompt.ToolContext;
import org.jctools.queues.atomic.MpscAtomicArrayQueue;

/**
 * Streams events to the trace file from a thread of its own.
 *
 * <p>Callbacks never wait for it: when the queue is full their events are dropped and counted. Each
 * write holds whole packets, and a trace is just a run of packets, so the file is valid at any
 * time.
 */
final class TraceWriter implements Runnable {
  static final int QUEUE_CAPACITY = 1 << 17;
  private static final int BYTES_PER_WRITE = 1 << 16;
  private static final long PAUSE_NANOS = 10_000_000;
  private static final Duration TIME_TO_FINISH = Duration.ofSeconds(10);

  private final Path path;
  private final ToolContext context;
  private final MpscAtomicArrayQueue<TraceEvent> queue = new MpscAtomicArrayQueue<>(QUEUE_CAPACITY);
  private final AtomicLong dropped = new AtomicLong();
  private final Thread thread;

  // Unlike a channel, this survives an interrupt of the writing thread.
  private final RandomAccessFile file;
  private long written;
  private volatile boolean finishing;
  private volatile boolean failed;

  TraceWriter(Path path, ToolContext context) throws IOException {
    this.path = path;
    this.context = context;
    file = new RandomAccessFile(path.toFile(), "rw");
    if (file.length() > 0) {
      file.setLength(0);
    }
    thread = context.ompt().newUnwatchedThread("jompt-trace", this);
  }

  void start() {
    thread.start();
  }

  void offer(TraceEvent event) {
    if (!failed && !queue.offer(event)) {
      dropped.incrementAndGet();
    }
  }

  /** Writes what is queued and closes the file. */
  void finish() {
    finishing = true;
    LockSupport.unpark(thread);
    if (!Threads.awaitEnd(thread, TIME_TO_FINISH)) {
      context.warn("the trace " + path + " is incomplete: the file takes no more data");
    }
    if (dropped.get() > 0 && !failed) {
      context.warn(
          "the trace "
              + path
              + " lacks "
              + dropped
              + " events that came faster than it was written");
    }
  }

  @Override
  public void run() {
    try (file) {
      ProtoBuffer packets = new ProtoBuffer();
      PacketEncoder encoder = new PacketEncoder(packets, ProcessHandle.current().pid());
      boolean last = false;
      while (!last) {
        last = finishing;
        // A strict poll would spin for ever on an event whose sender ran out of stack half-way.
        for (TraceEvent event = queue.relaxedPoll(); event != null; event = queue.relaxedPoll()) {
          encoder.encode(event);
          if (packets.size() >= BYTES_PER_WRITE) {
            write(packets);
          }
        }
        write(packets);
        boolean unused = Thread.interrupted();
        LockSupport.parkNanos(finishing ? 0 : PAUSE_NANOS);
      }
    } catch (IOException | RuntimeException | VirtualMachineError failure) {
      failed = true;
      while (queue.relaxedPoll() != null) {
        dropped.incrementAndGet();
      }
      context.warn("the trace " + path + " ends here: " + failure.getMessage());
    }
  }

  private void write(ProtoBuffer packets) throws IOException {
    try {
      int size = packets.size();
      packets.drainTo(file);
      written += size;
    } catch (IOException failure) {
      // A full disk may have taken half a packet.
      if (file.length() > written) {
        file.setLength(written);
      }
      throw failure;
    }
  }
}
