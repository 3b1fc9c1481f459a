package no.hendelse.bus.operations;

import static java.util.Objects.requireNonNullElse;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import no.hendelse.bus.internal.store.Databases;
import no.hendelse.bus.spi.Sql;
import org.jspecify.annotations.Nullable;

/** Who has done what to the bus, when and why. An entry commits together with its action, and an action that changes nothing has none. */
@ApplicationScoped
public class OperatorLog {
    private static final String ADD = """
            insert into eventbus.operator_log (operator, action, summary, reason, about, ticket)
            values (:operator, :action, :summary, :reason, :about::text[], :ticket)
            returning seq""";

    private static final String AMEND = "update eventbus.operator_log set summary = summary || :more where seq = :seq";

    /** A database in the C locale knows no capitals beyond Z, so {@code translate} is told the capitals of the search. */
    private static final String LIST = """
            select * from eventbus.operator_log
            where seq %1$s :bound
              and (:operator::text is null or translate(operator, :capitals, :small) = :operator)
              and (:action::text is null or action = :action)
              and (:since::timestamptz is null or at >= :since)
              and (:until::timestamptz is null or at < :until)
              and not exists (select from unnest(:words::text[]) word
                              where strpos(translate(regexp_replace(concat_ws(' ', operator, summary, reason), '(?<=[0-9]),(?=[0-9])', '', 'g'),
                                                     :capitals, :small), word) = 0)
            order by seq %2$s limit :limit""";

    private static final String WITH_TICKET = "select * from eventbus.operator_log where ticket = :ticket";

    private static final String ONE = "select * from eventbus.operator_log where seq = :seq";

    /** An action that has several entries, such as one that the application logs too, is told by its last. */
    private static final String INTERVENTIONS = """
            select position || '.' || subscriber as delivery, case when l.action = 'rebuild' then 'replaced in a rebuild' else kind end as kind, l.*
            from eventbus.outbox_deliveries join eventbus.interventions i using (position, subscriber),
                 lateral (select * from eventbus.operator_log where act = i.act order by seq + 0 desc limit 1) l
            where event_seq = (select seq from eventbus.outbox_events where id = :event_id) order by l.seq""";

    @Inject
    Databases databases;

    /** The kinds of entry. */
    public enum Action {
        REPLAY,
        DISCARD,
        RETRY,
        PAUSE,
        RESUME,
        RETIRE,
        BACKFILL,
        REBUILD,
        CANCEL,
        REVEAL,
        TOKEN,
        ENDPOINT,
        MOVE,
        ROTATE,
        TEST,
        DISABLE,
        DELETE,
        REMEDY,
        /** Something that the application has done through its own API. */
        APPLICATION;

        /** The name in the table and the API. */
        public String id() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /**
     * Something that an entry is about.
     *
     * @param kind {@code subscriber}, {@code event}, {@code replay}, {@code backfill}, {@code rebuild}, {@code token}, or {@code search} for an id to search the events by
     */
    public record Subject(String kind, String id) {
        public static Subject subscriber(String name) {
            return new Subject("subscriber", name);
        }

        public static Subject event(String id) {
            return new Subject("event", id);
        }
    }

    /** One action, whose kind is an {@link Action#id()}. */
    public record Entry(
            long seq,
            Instant at,
            String operator,
            String action,
            String summary,
            @Nullable String reason,
            List<Subject> about) {}

    /**
     * Picks entries, in any letter case; a null matches any.
     *
     * @param search words that must all be in the operator's name, the summary or the reason. The commas in a number do not count
     */
    public record Filter(
            @Nullable String search,
            @Nullable String operator,
            @Nullable Action action,
            @Nullable Instant since,
            @Nullable Instant until) {
        public Filter {
            InvalidRequest.requireInOrder(since, until);
        }
    }

    public Page<Entry> list(Filter filter, Window window) {
        String words = eachLetter(
                requireNonNullElse(filter.search(), "").replaceAll("(?<=\\d),(?=\\d)", ""), Character::toLowerCase);
        String operator = eachLetter(requireNonNullElse(filter.operator(), ""), Character::toLowerCase);
        return window.page(
                databases.call(database -> window.query(database::sql, LIST)
                        .with("words", words.split("\\s+", -1))
                        .with("operator", operator.isEmpty() ? null : operator)
                        .with("small", words + operator)
                        .with("capitals", eachLetter(words + operator, Character::toUpperCase))
                        .with(
                                "action",
                                filter.action() == null ? null : filter.action().id())
                        .with("since", filter.since())
                        .with("until", filter.until())
                        .list(OperatorLog::read)),
                entry -> String.valueOf(entry.seq()));
    }

    private static String eachLetter(String text, IntUnaryOperator change) {
        return text.codePoints().map(change).mapToObj(Character::toString).collect(Collectors.joining());
    }

    public Optional<Entry> find(long seq) {
        return databases.call(database -> database.sql(ONE).with("seq", seq).first(OperatorLog::read));
    }

    /**
     * What an operator has done to one delivery, alone or among many.
     *
     * @param kind {@code replayed}, {@code retried}, {@code discarded}, {@code replaced in a rebuild}, or {@code restored} for a discard that was taken back
     */
    public record Intervention(String deliveryId, String kind, Entry entry) {}

    /** Those on the deliveries of one event, oldest first. */
    public List<Intervention> interventionsOn(String eventId) {
        return databases.call(database -> database.sql(INTERVENTIONS)
                .with("event_id", eventId)
                .list(row -> new Intervention(row.getString("delivery"), row.getString("kind"), read(row))));
    }

    /** The entry of the action that a form with this ticket has done, if it has. */
    public Optional<Entry> withTicket(String ticket) {
        return databases.call(
                database -> database.sql(WITH_TICKET).with("ticket", ticket).first(OperatorLog::read));
    }

    /** Adds an entry in the caller's transaction, if there is one, and returns its number. */
    public long add(Operator operator, Action action, String summary, List<Subject> about) {
        return databases.call(database -> database.sql(ADD)
                .with("operator", operator.name())
                .with("action", action.id())
                .with("summary", summary)
                .with("reason", operator.reason())
                .with(
                        "about",
                        about.stream()
                                .map(subject -> subject.kind() + ":" + subject.id())
                                .distinct()
                                .toList())
                .with("ticket", operator.ticket())
                .number());
    }

    /** The same for an action on one subscriber. */
    public long add(Operator operator, Action action, String summary, String subscriber) {
        return add(operator, action, summary, List.of(Subject.subscriber(subscriber)));
    }

    /** Completes the summary of an action whose result came after its commit. */
    public void amend(long seq, String more) {
        databases.call(database ->
                database.sql(AMEND).with("seq", seq).with("more", more).update());
    }

    /** Such as {@code 1,200 dead letters}. */
    public static String count(long number, String one, String many) {
        return String.format(Locale.ROOT, "%,d %s", number, number == 1 ? one : many);
    }

    private static Entry read(ResultSet row) throws SQLException {
        return new Entry(
                row.getLong("seq"),
                Sql.instant(row, "at"),
                row.getString("operator"),
                row.getString("action"),
                row.getString("summary"),
                row.getString("reason"),
                Sql.texts(row, "about").stream()
                        .map(stored -> stored.split(":", 2))
                        .map(parts -> new Subject(parts[0], parts[1]))
                        .toList());
    }
}
