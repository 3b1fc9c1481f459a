package no.hendelse.bus.operations;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.Collection;
import java.util.Locale;
import java.util.regex.Pattern;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.catalog.Erasing;
import no.hendelse.bus.internal.catalog.Topic;
import no.hendelse.bus.internal.store.Databases;

/** Keeps a provider's late webhook from bringing back someone who has been erased. It knows their ids, and a hash of each address. */
@ApplicationScoped
public class ErasedPeople {
    private static final Pattern ADDRESS = Pattern.compile(
            "(?<![\\p{L}\\d._%+'-])[\\p{L}\\d._%+'-]{1,64}+@[\\p{L}\\d-]{1,63}+(?:\\.[\\p{L}\\d-]{1,63}+){0,20}+");

    private static final String ADD = """
            insert into eventbus.erased_keys
            select unnest(:keys::text[]) union select encode(sha256(convert_to(:address, 'UTF8')), 'hex') order by 1
            on conflict do nothing""";

    /** The key may also be one that an erased person's events have referred to since, such as a later payment's. */
    private static final String IS_ABOUT_ONE = """
            select from eventbus.erased_keys
            where key = any (array(select :key::text
                                   union all
                                   select encode(sha256(convert_to(address, 'UTF8')), 'hex') from unnest(:addresses::text[]) address
                                   union all
                                   select key from eventbus.outbox_events where refs && array[:key::text] and refs is not null))
            limit 1""";

    private static final String IS_ANYONE = "select from eventbus.erased_keys limit 1";

    @Inject
    Databases databases;

    @Inject
    Catalog catalog;

    /**
     * Adds a person, in the caller's transaction. An erasure does so too. Doing it in a transaction before that also
     * covers the webhooks that come while it runs.
     *
     * @param keys the keys of their events
     */
    public void add(String email, Collection<String> keys) {
        databases.call(database -> database.sql(ADD)
                .with("keys", keys.toArray(String[]::new))
                .with("address", email.toLowerCase(Locale.ROOT))
                .update());
    }

    /** The webhook as it is, or as an erasure would have left it if it is about one of them. */
    public DomainEvent withoutThem(DomainEvent webhook) {
        Topic topic = catalog.topicOf(webhook);
        return databases.call(database -> {
            if (database.sql(IS_ANYONE).first(row -> true).isEmpty()) {
                return webhook;
            }
            String payload = topic.write(webhook);
            return database.sql(IS_ABOUT_ONE)
                    .with("key", topic.keyOf(webhook))
                    .with(
                            "addresses",
                            ADDRESS.matcher(payload.replaceAll("\\\\[nrt]", " "))
                                    .results()
                                    .map(found -> found.group()
                                            .toLowerCase(Locale.ROOT)
                                            .replaceFirst("^'+", ""))
                                    .distinct()
                                    .toArray(String[]::new))
                    .first(row -> topic.read(Erasing.allOf(payload, topic), topic.version()))
                    .orElse(webhook);
        });
    }
}
