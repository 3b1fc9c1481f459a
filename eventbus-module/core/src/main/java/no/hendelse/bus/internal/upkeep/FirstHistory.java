package no.hendelse.bus.internal.upkeep;

import java.util.List;
import java.util.Locale;
import java.util.logging.Logger;
import no.hendelse.bus.internal.catalog.Handler;
import no.hendelse.bus.internal.catalog.SubscriberModel;
import no.hendelse.bus.internal.catalog.Topic;
import no.hendelse.bus.internal.run.RunTable;
import no.hendelse.bus.internal.state.Scope;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.store.TrimmedTopics;

/**
 * Gives a new subscriber all stored events first, as a rebuild with nothing to clear. The subscriber is made with bounds that let no
 * delivery through, and the rebuild is started once the relay knows the subscriber. A node that dies between the two leaves the rest to the next start.
 */
public record FirstHistory(Database database, SubscriberModel subscriber) {
    private static final Logger LOG = Logger.getLogger(FirstHistory.class.getName());

    private static final String MAKE_CLOSED = """
            insert into eventbus.subscribers (name, kind, order_per_topic, seen_at, rebuild_from, rebuild_to)
            select :subscriber, 'declared', false, statement_timestamp(), 0, 0
            where not exists (select from eventbus.renames where former = :subscriber)
            on conflict do nothing""";

    private static final String WAITING = """
            select name from eventbus.subscribers
            where rebuild_to is not null
              and not exists (select from eventbus.runs where subscriber = name and kind = 'rebuild' and state = 'running')""";

    /** Call this before the subscriber is registered. It does nothing to a subscriber that the database knows. */
    public void holdBackNewEvents() {
        database.inTransaction(() ->
                database.sql(MAKE_CLOSED).with("subscriber", subscriber.name()).update());
    }

    /**
     * Call this after the subscribers are registered, with all of them, since an earlier build may have asked for the history. It
     * wakes nothing, since the lanes and the feeder look for work as they start.
     */
    public static void startThoseWaiting(Database database, List<SubscriberModel> declared) {
        List<String> waiting = database.inTransaction(() -> waiting(database));
        declared.stream()
                .filter(subscriber -> waiting.contains(subscriber.name()))
                .forEach(subscriber -> new FirstHistory(database, subscriber).start());
    }

    private static List<String> waiting(Database database) {
        return database.sql(WAITING).list(row -> row.getString(1));
    }

    private void start() {
        database.withFreshPlans(() -> {
            new TrimmedTopics(database).keepHistory();
            return waiting(database).contains(subscriber.name()) ? rebuild() : 0;
        });
    }

    private long rebuild() {
        List<String> topics = subscriber.handlers().values().stream()
                .map(Handler::topic)
                .filter(Topic::isHistory)
                .map(Topic::name)
                .toList();
        List<String> trimmed = new TrimmedTopics(database).among(topics);
        if (!trimmed.isEmpty()) {
            LOG.warning("The subscriber " + subscriber.name()
                    + " begins with only a part of its history, since retention has removed events on "
                    + String.join(", ", trimmed));
        }
        RunTable runs = new RunTable(database, (name, position) -> {});
        return runs.start(
                RunTable.Kind.REBUILD,
                new Scope(topics, subscriber.name(), null, null, null, null, null, null, null),
                total -> String.format(
                        Locale.ROOT,
                        "First build of %s from %,d %s",
                        subscriber.name(),
                        total,
                        total == 1 ? "event" : "events"));
    }
}
