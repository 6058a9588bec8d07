package benchmarks.loads;

import benchmarks.programs.Load;
import com.zaxxer.hikari.HikariDataSource;
import java.sql.SQLException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.concurrent.locks.StampedLock;

/** Locks and permits, with next to no work, so that all of the agent's cost shows. */
public final class LockOperations {
  private LockOperations() {}

  /** An operation is a lock and an unlock that nobody contends. */
  public static final class LockPair implements Load {
    private final ReentrantLock lock = new ReentrantLock();
    long count;

    @Override
    public void step() {
      for (int i = 0; i < PER_STEP; i++) {
        lock.lock();
        try {
          count++;
        } finally {
          lock.unlock();
        }
      }
    }
  }

  /** An operation is a lock and an unlock by one of two threads, with a little work inside. */
  public static final class ContendedLock implements Load {
    private final ReentrantLock lock = new ReentrantLock();
    long hash = 1;

    @Override
    public int threads() {
      return 2;
    }

    @Override
    public void step() {
      for (int i = 0; i < PER_STEP; i++) {
        lock.lock();
        try {
          for (int round = 0; round < 50; round++) {
            hash = hash * 31 + (hash >>> 7);
          }
        } finally {
          lock.unlock();
        }
      }
    }
  }

  /** An operation makes a lock, and uses it once. */
  public static final class NewLock implements Load {
    ReentrantLock lock = new ReentrantLock();

    @Override
    public void step() {
      for (int i = 0; i < PER_STEP; i++) {
        lock = new ReentrantLock();
        lock.lock();
        try {
          Load.check(lock.isLocked());
        } finally {
          lock.unlock();
        }
      }
    }
  }

  /** An operation takes a read lock that nobody contends, and releases it. */
  public static final class ReadLock implements Load {
    private final ReentrantReadWriteLock lock = new ReentrantReadWriteLock();
    long count;

    @Override
    public void step() {
      for (int i = 0; i < PER_STEP; i++) {
        lock.readLock().lock();
        try {
          count++;
        } finally {
          lock.readLock().unlock();
        }
      }
    }
  }

  /** An operation takes a StampedLock's write lock that nobody contends, and releases it. */
  public static final class StampedWrite implements Load {
    private final StampedLock lock = new StampedLock();

    @Override
    public void step() {
      for (int i = 0; i < PER_STEP; i++) {
        lock.unlockWrite(lock.writeLock());
      }
    }
  }

  /** An operation takes a free connection from HikariCP and gives it back. */
  public static final class Connection implements Load {
    private final HikariDataSource pool = new HikariDataSource();

    public Connection() {
      pool.setJdbcUrl("jdbc:h2:mem:empty");
    }

    @Override
    public void step() throws SQLException {
      for (int i = 0; i < PER_STEP; i++) {
        pool.getConnection().close();
      }
    }
  }

  /** An operation takes a free permit and gives it back. */
  public static final class Permit implements Load {
    private final Semaphore permits = new Semaphore(4);

    @Override
    public void step() throws InterruptedException {
      for (int i = 0; i < PER_STEP; i++) {
        permits.acquire();
        permits.release();
      }
    }
  }
}
