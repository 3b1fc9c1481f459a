package no.hendelse.bus.internal.erasure;

import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.Personal;
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.catalog.Contents;
import no.hendelse.bus.internal.catalog.Erasing;
import no.hendelse.bus.internal.catalog.Outline;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.store.TrimmedTopics;
import tools.jackson.databind.node.ObjectNode;

/**
 * Erases one person from the bus's tables, in the caller's transaction. Erasing an event waits for its running handlers, and
 * those handlers may fire events with the same data. So the search is repeated until no handler can have seen the person.
 */
public final class Erasure {
    /** The events that have inherited a context which is being erased. They may have none of the person's keys or addresses. */
    private static final String HEIRS = """
            select seq from unnest(:correlations::text[], :contexts::text[]) chain (correlation, context),
                            lateral (select seq from eventbus.outbox_events
                                     where (id = correlation or correlation_id = correlation and correlation_id <> id)
                                       and context = chain.context offset 0) e
            order by seq""";

    private static final String IS_ANY_RELAYED = """
            select from unnest(:seqs::bigint[]) found (seq) where not exists (select from eventbus.unrelayed where seq = found.seq) limit 1""";

    /** A handler of some other event may have quoted the person from a table, and an operator may have named them. */
    private static final String TEXT_COLUMNS = "select eventbus.text_columns()";

    private static final String ERASE_TEXT =
            "update eventbus.%1$s set %2$s = regexp_replace(%2$s, :pattern, :erased, 'gi') where strpos(lower(%2$s), lower(:term)) > 0";

    private static final String SEES_NEW_COMMITS =
            "select where current_setting('transaction_isolation') = 'read committed'";

    private final Database database;
    private final Person person;
    private final PersonSearch search;
    private final Outlines outlines;
    private final Rewriter rewriter;
    private final Set<Chain> chains = new LinkedHashSet<>();
    private final Set<Long> foundInPass = new LinkedHashSet<>();

    /** The events of one request, with the context that they had before it was erased. */
    private record Chain(String correlation, String context) {}

    public Erasure(Database database, Catalog catalog, String email, Collection<PersonId> ids) {
        this.database = database;
        this.person = new Person(catalog, email, ids);
        this.search = new PersonSearch(database, person);
        this.outlines = new Outlines(database, catalog);
        this.rewriter = new Rewriter(database);
    }

    /**
     * Returns whether any event still had personal data.
     *
     * @param names texts besides the address, such as the person's name, to remove from all error texts and operators' reasons
     */
    public boolean run(Collection<String> names) {
        if (!database.sql(SEES_NEW_COMMITS).exists()) {
            throw new IllegalStateException(
                    "An erasure must run at READ COMMITTED, or it would miss the events that running handlers fire");
        }
        new TrimmedTopics(database).awaitRebuilds();
        search.inAll(this::erase);
        new LinkedRawEvents(database, outlines, rewriter).eraseOfAllErased();
        Stream.concat(Stream.of(person.email), names.stream())
                .filter(term -> !term.isBlank())
                .forEach(this::eraseFromTexts);
        // Nearly all the waiting for handlers is done here, while the intake and the relay still run.
        eraseWhatIsNew();
        rewriter.catchUp();
        ErasedKeys erased = new ErasedKeys(database);
        erased.stopIntake();
        rewriter.stopRelay();
        do {
            eraseWhatIsNew();
        } while (mayHaveReachedHandlers());
        erased.add(person.knownBy(), ErasedKeys.NOW);
        return rewriter.hasChangedAny();
    }

    private void eraseWhatIsNew() {
        foundInPass.clear();
        search.inNew(this::erase);
        List<Long> heirs = database.sql(HEIRS)
                .with("correlations", chains.stream().map(Chain::correlation).toList())
                .with("contexts", chains.stream().map(Chain::context).toList())
                .list(row -> row.getLong(1));
        StoredRow.inParts(heirs).forEach(this::eraseRows);
    }

    /** Only a relayed event has deliveries. Ignoring the others lets the erasure end while a producer keeps firing. */
    private boolean mayHaveReachedHandlers() {
        return database.sql(IS_ANY_RELAYED)
                .withEach("seqs", foundInPass, seq -> seq)
                .exists();
    }

    private void erase(List<StoredRow> found) {
        eraseRows(found.stream().map(StoredRow::seq).toList());
    }

    private void eraseRows(List<Long> seqs) {
        foundInPass.addAll(seqs);
        rewriter.rewrite(StoredRow.read(database, StoredRow.LOCK, seqs), this::withoutPerson);
    }

    /** The context is erased too, since the person's own request has most likely fired an event that names them. */
    private Contents withoutPerson(StoredRow event) {
        String payload = payloadWithoutPerson(event);
        String context = event.contents().context();
        if (context == null) {
            return new Contents(payload, null);
        }
        String erased = withoutPerson(context, outlines.ofContext(), true);
        if (!erased.equals(context)) {
            chains.add(new Chain(event.envelope().correlationId(), context));
        }
        return new Contents(payload, erased);
    }

    private String payloadWithoutPerson(StoredRow event) {
        boolean owned = search.isOwned(event.seq());
        ObjectNode carrier = event.carriedEvent().orElse(null);
        if (carrier == null) {
            Envelope envelope = event.envelope();
            return withoutPerson(
                    event.contents().payload(), outlines.ofTopic(envelope.topic(), envelope.version()), owned);
        }
        // A carried event is erased by its own record, so that its other data can still be delivered.
        List<Outline> known = outlines.ofTopic(
                carrier.path("topic").asString(), carrier.path("version").asInt());
        String erased = withoutPerson(carrier.path("payload").asString(), known, owned);
        return carrier.put("payload", erased).toString();
    }

    /** @param owned whether all personal data in the JSON is the person's. If not, only the objects that hold the address are erased */
    private String withoutPerson(String json, List<Outline> known, boolean owned) {
        return person.address.removeFrom(
                Erasing.json(json, known, part -> owned || person.address.isIn(part.toString())));
    }

    private void eraseFromTexts(String term) {
        // For PostgreSQL: the term as it is written, and not as a part of a longer word or address.
        String whole =
                "(?<![[:alnum:]._%+-])(?<![[:alnum:]]')" + term.replaceAll("\\p{Punct}", "\\\\$0") + "(?![[:alnum:]])";
        database.sql(TEXT_COLUMNS)
                .list(row -> row.getString(1))
                .forEach(column -> database.sql(ERASE_TEXT.formatted((Object[]) column.split("\\.")))
                        .with("term", term)
                        .with("pattern", whole)
                        .with("erased", Personal.ERASED)
                        .update());
    }
}
