package no.hendelse.bus.internal.erasure;

import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.spi.Sql;

/**
 * What erased people are known by, and when each was erased. A row holds the {@link Address#hash} of an address, a
 * {@link PersonId#qualified} id, or the key of a raw event, which holds a request's body as a provider such as Stripe sent it.
 */
public record ErasedKeys(Database database) {
    /** As a time for {@link #add}, the database's current time. */
    static final Instant NOW = Instant.MAX;

    /** Each transaction that stores outside events shares this lock. So an event is either stored before an erasure's last search, or sees the erasure's rows. */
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

    /** Until {@link #end}, every outside event with the address counts as older than the erasure. The mark lapses after an hour, in case {@link #end} never runs. */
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

    /** Keeps erasures from ending until the caller's transaction ends. Returns whether anyone has been erased. */
    boolean beginIntake() {
        return database.sql(BEGIN_INTAKE).exists();
    }

    /** A time in the future means now. */
    void add(Collection<String> keys, Instant erasedAt) {
        database.sql(ADD)
                .with("keys", keys)
                .with("at", erasedAt.isAfter(Instant.now()) ? null : erasedAt)
                .update();
    }

    /** The time of the erasure, for each of the keys that belongs to an erased person. */
    Map<String, Instant> times(List<String> keys) {
        return database.sql(TIMES).with("keys", keys).map("key", row -> Sql.instant(row, "erased_at"));
    }

    /** If an erased person's events refer to this key, the time of that erasure. The key may be newer than the erasure, as a later payment's id is. */
    Optional<Instant> ofWhoeverRefersTo(String key) {
        return database.sql(REFERRING).with("key", key).first(row -> Sql.instant(row, "erased_at"));
    }
}
