package no.hendelse.bus.internal.admin;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.store.Databases;
import no.hendelse.bus.operations.InvalidRequest;
import no.hendelse.bus.operations.Subscribers;
import org.jspecify.annotations.Nullable;

/** The names of topics and subscribers. A filter with a misspelt name is refused, since its empty result would look like "nothing is wrong". */
@ApplicationScoped
public class KnownNames {
    private static final String SUBSCRIBED = "select distinct topic from eventbus.subscriptions";
    private static final String TOPIC_EXISTS = """
            select from eventbus.subscriptions where topic = :topic
            union all (select from eventbus.outbox_events where topic = :topic limit 1)""";

    @Inject
    Catalog catalog;

    @Inject
    Subscribers subscribers;

    @Inject
    Databases databases;

    /** The topics of this build, and any other topic that has a subscription. */
    public List<String> topics() {
        List<String> subscribed =
                databases.call(database -> database.sql(SUBSCRIBED).list(row -> row.getString("topic")));
        Set<String> names = new TreeSet<>(subscribed);
        catalog.topics().forEach(topic -> names.add(topic.name()));
        return List.copyOf(names);
    }

    /** The name as it is stored: names have no capitals or spaces. */
    @Nullable
    String topic(@Nullable String typed) {
        if (typed == null) {
            return null;
        }
        String topic = normal(typed);
        if (catalog.topic(topic).isEmpty()
                && !databases.call(database ->
                        database.sql(TOPIC_EXISTS).with("topic", topic).exists())) {
            throw new InvalidRequest("topic '" + typed + "' is unknown; the catalog lists the topics");
        }
        return topic;
    }

    @Nullable
    String subscriber(@Nullable String typed) {
        return typed == null ? null : subscribers.name(typed);
    }

    static String normal(String typed) {
        return typed.strip().toLowerCase(Locale.ROOT);
    }

    static @Nullable String normalOrNull(@Nullable String typed) {
        return typed == null ? null : normal(typed);
    }
}
