package no.hendelse.bench;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import javax.sql.DataSource;

/** The rows that the subscribers insert. */
public record Rows(DataSource database) implements Effects {
    private static final String CHECK = """
            select count(*), count(distinct (subscriber, id)), count(*) filter (where behind)
            from (select *, id < lag(id) over (partition by subscriber, key order by seq) as behind from effects) e""";

    @Override
    public int perEvent() {
        return Workload.SUBSCRIBERS.size();
    }

    @Override
    public long outOfOrder(int events) throws SQLException {
        int deliveries = events * perEvent();
        try (Connection connection = database.getConnection();
                Statement sql = connection.createStatement();
                ResultSet counts = sql.executeQuery(CHECK)) {
            if (!counts.next() || counts.getLong(1) != deliveries || counts.getLong(2) != deliveries) {
                throw new IllegalStateException(deliveries + " deliveries made " + counts.getLong(1) + " rows, "
                        + counts.getLong(2) + " of them distinct");
            }
            return counts.getLong(3);
        }
    }
}
