package no.hendelse.bus.operations;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Locale;
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.store.Databases;
import org.jspecify.annotations.Nullable;

/** Refuses a filter with a misspelt name, which would otherwise look like "nothing is wrong". */
@ApplicationScoped
class KnownNames {
    private static final String TOPIC_EXISTS = """
            select from eventbus.subscriptions where topic = :topic
            union all (select from eventbus.outbox_events where topic = :topic limit 1)""";
    private static final String SUBSCRIBERS = "select name from eventbus.subscribers order by name";

    @Inject
    Catalog catalog;

    @Inject
    Databases databases;

    /** The name as it is stored: names have no capitals or spaces. */
    @Nullable
    String topic(@Nullable String typed) {
        if (typed == null) {
            return null;
        }
        String topic = normal(typed);
        if (catalog.topic(topic).isEmpty()
                && databases
                        .current()
                        .sql(TOPIC_EXISTS)
                        .with("topic", topic)
                        .first(row -> true)
                        .isEmpty()) {
            throw new InvalidRequest("topic '" + typed + "' is unknown; GET /api/bus/topics lists the topics");
        }
        return topic;
    }

    @Nullable
    String subscriber(@Nullable String typed) {
        if (typed == null) {
            return null;
        }
        List<String> known = databases.current().sql(SUBSCRIBERS).list(row -> row.getString("name"));
        if (!known.contains(normal(typed))) {
            throw new InvalidRequest(
                    "subscriber '" + typed + "' is unknown; the subscribers are " + String.join(", ", known));
        }
        return normal(typed);
    }

    private static String normal(String typed) {
        return typed.strip().toLowerCase(Locale.ROOT);
    }
}
