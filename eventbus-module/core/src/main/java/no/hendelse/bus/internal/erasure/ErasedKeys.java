package no.hendelse.bus.internal.erasure;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.spi.Sql;

/**
 * What erased people are known by, and when each was erased. A row holds the {@link Address#hash} of an address, a
 * {@link PersonId#qualified} id, or the key of a provider's raw event.
 */
public record ErasedKeys(Database database) {
    /** Each intake shares this lock, so an event is either stored before an erasure's last search, or meets its rows here. */
    private static final String STOP_INTAKE = "select pg_advisory_xact_lock(hashtext('hendelse.intake'))";

    private static final String BEGIN_INTAKE = """
            select pg_advisory_xact_lock_shared(hashtext('hendelse.intake'));
            select from eventbus.erased_keys limit 1""";

    private static final String ADD = """
            insert into eventbus.erased_keys as known (key, erased_at)
            select distinct unnest(:keys::text[]), least(:at::timestamptz, statement_timestamp()) order by 1
            on conflict (key) do update set erased_at = excluded.erased_at where excluded.erased_at > known.erased_at""";

    private static final String SET = """
            insert into eventbus.erased_keys (key, erased_at)
            values (:key, statement_timestamp() + case when :running then interval '1 hour' else interval '0' end)
            on conflict (key) do update set erased_at = excluded.erased_at""";

    private static final String TIMES = "select * from eventbus.erased_keys where key = any (:keys::text[])";

    private static final String REFERRING = """
            select erased_at from eventbus.erased_keys
            where key = any (array(select key from eventbus.outbox_events where refs && array[:key::text] and refs is not null))
            order by erased_at desc limit 1""";

    /** Until {@link #end}, every outside event with the address counts as old. That lapses after an hour, in case no end comes. */
    public void begin(String email) {
        stopIntake();
        set(email, true);
    }

    public void end(String email) {
        set(email, false);
    }

    private void set(String email, boolean running) {
        database.sql(SET)
                .with("key", Address.hash(email))
                .with("running", running)
                .update();
    }

    /** Waits for the outside events that are being stored, and keeps others waiting until the caller's transaction ends. */
    void stopIntake() {
        database.sql(STOP_INTAKE).run();
    }

    /** Returns whether anyone has been erased. */
    boolean beginIntake() {
        return database.sql(BEGIN_INTAKE).exists();
    }

    void add(Person person) {
        List<String> keys = new ArrayList<>(person.keys());
        keys.add(Address.hash(person.email));
        person.ids().forEach(id -> keys.add(id.qualified()));
        add(keys, Instant.MAX);
    }

    /** A time in the future means now. */
    void add(Collection<String> keys, Instant erasedAt) {
        database.sql(ADD)
                .with("keys", keys)
                .with("at", erasedAt.isAfter(Instant.now()) ? null : erasedAt)
                .update();
    }

    /** For those of the keys that are erased people's. */
    Map<String, Instant> times(List<String> keys) {
        return database
                .sql(TIMES)
                .with("keys", keys)
                .list(row -> Map.entry(row.getString("key"), Sql.instant(row, "erased_at")))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    /** When the person was erased whose events refer to this key, such as the intent of a payment that began afterwards. */
    Optional<Instant> ofWhoeverRefersTo(String key) {
        return database.sql(REFERRING).with("key", key).first(row -> Sql.instant(row, "erased_at"));
    }
}
