package no.hendelse.bus.internal.erasure;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.store.EventSteps;
import no.hendelse.bus.spi.Sql;

/** Finds the stored events that are about one person: first among all events, and then among the events that have come since. */
public final class PersonSearch {
    /**
     * The subqueries make a hash table of the keys, where {@code any} would go through them all for each event. Changing the
     * letter case takes most of the time, so a payload that has no {@code @} is spared that.
     */
    private static final String MAY_BE_THEIRS = """
            (key in (select unnest(:keys::text[]))
             or case when strpos(payload, :sign) > 0 then strpos(lower(payload), lower(:email)) > 0 end
             or is_job and came_by is not null and exists (select from unnest(:keys::text[]) wanted where strpos(payload, wanted) > 0)
             or context is not null and (
                 strpos(lower(context), lower(:email)) > 0
                 or exists (select from unnest(string_to_array(context, '"') || regexp_split_to_array(context, '[:,}]')) part
                            where part in (select unnest(:keys::text[])))))""";

    /** No index can find text, so this reads every event. */
    private static final String STEP_OF_ALL =
            "select seq from eventbus.outbox_events where seq > :after and seq <= :last and %s order by seq"
                    .formatted(MAY_BE_THEIRS);

    /** By position and not by seq, which would skip a transaction that commits late. */
    private static final String SINCE = """
            select seq from eventbus.outbox_events
            where seq = any (array(select seq from eventbus.unrelayed
                                   union all select event_seq from eventbus.event_log where position > :position))
              and %s
            order by seq""".formatted(MAY_BE_THEIRS);

    private static final String WITH_KEYS = """
            select seq from unnest(:keys::text[]) wanted (key),
                            lateral (select seq from eventbus.outbox_events where key = wanted.key offset 0) e
            order by seq""";

    private static final String LAST_POSITION = "select coalesce(max(position), 0) from eventbus.event_log";

    private final Database database;
    private final Person person;
    private final Set<Long> owned = new HashSet<>();
    private final Set<Long> named = new HashSet<>();
    private long searchedTo;

    PersonSearch(Database database, Person person) {
        this.database = database;
        this.person = person;
    }

    /** The person's events, oldest first, for an export. Nothing is changed. */
    public static Collection<Envelope> find(
            Database database, Catalog catalog, String email, Collection<PersonId> ids) {
        SortedMap<Long, Envelope> inOrder = new TreeMap<>();
        new PersonSearch(database, new Person(catalog, email, ids))
                .inAll(found -> found.forEach(event -> inOrder.put(event.seq(), event.envelope())));
        return inOrder.values();
    }

    /** Searches all events. An event that at first only mentions the person is reported again if it turns out to be wholly theirs. */
    void inAll(Consumer<List<StoredRow>> found) {
        searchedTo = database.sql(LAST_POSITION).number();
        person.takeNewKeys();
        EventSteps.forEach(database, matching(STEP_OF_ALL), step -> sift(step, found));
        followNewKeys(found);
    }

    /** Goes through the events that have been committed since the last search began. */
    void inNew(Consumer<List<StoredRow>> found) {
        Sql since = matching(SINCE).with("position", searchedTo);
        searchedTo = database.sql(LAST_POSITION).number();
        sift(since, found);
        followNewKeys(found);
    }

    boolean isOwned(long seq) {
        return owned.contains(seq);
    }

    private void followNewKeys(Consumer<List<StoredRow>> found) {
        for (List<String> keys = person.takeNewKeys(); !keys.isEmpty(); keys = person.takeNewKeys()) {
            sift(database.sql(WITH_KEYS).with("keys", keys), found);
        }
    }

    private void sift(Sql candidates, Consumer<List<StoredRow>> found) {
        List<Long> seqs = new ArrayList<>(candidates.list(row -> row.getLong(1)));
        seqs.removeIf(owned::contains);
        StoredRow.inParts(seqs)
                .map(part -> StoredRow.read(database, StoredRow.READ, part).stream()
                        .filter(this::isNews)
                        .toList())
                .filter(part -> !part.isEmpty())
                .forEach(found);
    }

    private boolean isNews(StoredRow event) {
        return person.owns(event) ? owned.add(event.seq()) : person.isNamedIn(event) && named.add(event.seq());
    }

    private Sql matching(String statement) {
        return database.sql(statement)
                .with("keys", person.keys())
                .with("email", person.email)
                .with("sign", person.email.contains("@") ? "@" : "");
    }
}
