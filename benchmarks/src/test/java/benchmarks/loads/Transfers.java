package benchmarks.loads;

import benchmarks.programs.Load;
import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.ThreadLocalRandom;

/** Six threads move money between the rows of an H2 table, through four connections of HikariCP. */
public final class Transfers implements Load {
  private static final int ACCOUNTS = 2000;
  private final HikariDataSource pool = new HikariDataSource();

  public Transfers() throws SQLException {
    pool.setJdbcUrl("jdbc:h2:mem:bank;LOCK_TIMEOUT=20000");
    pool.setMaximumPoolSize(4);
    pool.setAutoCommit(false);
    try (Connection connection = pool.getConnection();
        Statement statement = connection.createStatement()) {
      statement.execute(
          "create table account(id int primary key, balance bigint) as select x - 1, 0 from system_range(1, "
              + ACCOUNTS
              + ")");
      connection.commit();
    }
  }

  @Override
  public int threads() {
    return 6;
  }

  @Override
  public void step() throws SQLException {
    int from = ThreadLocalRandom.current().nextInt(ACCOUNTS / 2);
    int to = ThreadLocalRandom.current().nextInt(ACCOUNTS / 2, ACCOUNTS);
    try (Connection connection = pool.getConnection();
        PreparedStatement update =
            connection.prepareStatement("update account set balance = balance + ? where id = ?")) {
      for (int account : new int[] {from, to}) {
        update.setInt(1, account == from ? -1 : 1);
        update.setInt(2, account);
        Load.check(update.executeUpdate() == 1);
      }
      connection.commit();
    }
  }
}
