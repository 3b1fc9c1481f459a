package no.hendelse.bus.operations;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import no.hendelse.bus.internal.store.Sql;
import org.jspecify.annotations.Nullable;

/** Who has done what to the bus, when and why. An entry commits together with its action. */
@ApplicationScoped
public class OperatorLog {
    private static final String ADD = """
            insert into eventbus.operator_log (operator, action, summary, reason) values (:operator, :action, :summary, :reason)""";

    private static final String OLDEST_FIRST =
            "select * from eventbus.operator_log where seq > :bound order by seq limit :limit";

    private static final String NEWEST_FIRST =
            "select * from eventbus.operator_log where seq < :bound order by seq desc limit :limit";

    private static final String JUST_NOW = """
            select * from (select * from eventbus.operator_log order by seq desc limit 100) recent
            where operator = :operator and at > statement_timestamp() - interval '1 minute'
            order by seq desc limit 1""";

    @Inject
    Transactions transactions;

    /**
     * One action.
     *
     * @param action its kind, such as {@code replay} or {@code reveal}
     */
    public record Entry(
            long seq,
            Instant at,
            String operator,
            String action,
            String summary,
            @Nullable String reason) {}

    public Page<Entry> list(Window window) {
        return window.page(
                transactions.call(
                        database -> window.bind(database.sql(window.descending() ? NEWEST_FIRST : OLDEST_FIRST))
                                .list(OperatorLog::read)),
                entry -> String.valueOf(entry.seq()));
    }

    /** What this operator did last, if that was within a minute. */
    public Optional<Entry> justNow(String operator) {
        return transactions.call(
                database -> database.sql(JUST_NOW).with("operator", operator).first(OperatorLog::read));
    }

    /** In the caller's transaction, if there is one. */
    public void add(Operator operator, String action, String summary) {
        transactions.call(database -> database.sql(ADD)
                .with("operator", operator.name())
                .with("action", action)
                .with("summary", summary)
                .with("reason", operator.reason())
                .update());
    }

    static String count(long number, String one, String many) {
        return String.format(Locale.ROOT, "%,d %s", number, number == 1 ? one : many);
    }

    private static Entry read(ResultSet row) throws SQLException {
        return new Entry(
                row.getLong("seq"),
                Sql.instant(row, "at"),
                row.getString("operator"),
                row.getString("action"),
                row.getString("summary"),
                row.getString("reason"));
    }
}
