package no.hendelse.bus.internal.admin;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import no.hendelse.bus.internal.store.Databases;
import no.hendelse.bus.spi.Sql;

/** The running nodes and their relays, as the database knows them. */
@ApplicationScoped
public class Nodes {
    private static final String ALL = """
            select name, broker_up, broker_changed_at, seen_at, seen_at > statement_timestamp() - interval '5 seconds' as answering
            from eventbus.nodes order by name, id""";

    private static final String UNRELAYED_SINCE = """
            select since from eventbus.unrelayed where due_at is null and not is_job order by due_at, seq limit 1""";

    @Inject
    Databases databases;

    /**
     * One deployment of the application.
     *
     * @param name its process id and host
     * @param answering false in the seconds between its last pulse and the others taking over
     * @param brokerUp true also where there is no broker
     * @param brokerChangedAt since when the broker has been up, or away
     */
    public record Node(
            String name,
            boolean answering,
            boolean hasBroker,
            boolean brokerUp,
            Instant brokerChangedAt,
            Instant seenAt) {}

    public List<Node> all() {
        return databases.call(database -> database.sql(ALL)
                .list(row -> new Node(
                        row.getString("name"),
                        row.getBoolean("answering"),
                        row.getObject("broker_up") != null,
                        !Boolean.FALSE.equals(row.getObject("broker_up")),
                        Sql.instant(row, "broker_changed_at"),
                        Sql.instant(row, "seen_at"))));
    }

    /** Since when the oldest event that no relay has taken has waited, if there is one. */
    public Optional<Instant> unrelayedSince() {
        return databases.call(database -> database.sql(UNRELAYED_SINCE).first(row -> Sql.instant(row, "since")));
    }
}
