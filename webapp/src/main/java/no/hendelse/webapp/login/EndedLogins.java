package no.hendelse.webapp.login;

import jakarta.annotation.Resource;
import jakarta.enterprise.concurrent.ManagedScheduledExecutorService;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.transaction.Transactional;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import no.hendelse.bus.Environment;
import no.hendelse.bus.operations.Connections;
import no.hendelse.bus.support.DataSources;
import no.hendelse.platform.Schema;

/**
 * The logins that have been ended, for all nodes to see. Each environment's database has them all, since a page must
 * open while either is away. With both away a page has nothing to show or do, so nobody is turned down.
 */
@ApplicationScoped
class EndedLogins {
    @Produces
    static final Schema SCHEMA = new Schema("login");

    private static final Duration RETRY_AFTER = Duration.ofSeconds(1);

    @Inject
    Table table;

    @Inject
    Connections connections;

    @Resource
    ManagedScheduledExecutorService later;

    void add(String id, Instant expiry) {
        DataSources.environments().forEach(environment -> add(environment, id, expiry));
    }

    /** A database that is away gets it when it is back. */
    private void add(Environment environment, String id, Instant expiry) {
        if (ifReachable(environment, () -> table.add(id, expiry)).isEmpty() && expiry.isAfter(Instant.now())) {
            Future<?> unused =
                    later.schedule(() -> add(environment, id, expiry), RETRY_AFTER.toMillis(), TimeUnit.MILLISECONDS);
        }
    }

    /** Sandbox is asked only while live is away, so that it never delays a page of live's. */
    boolean contains(String id) {
        return ifReachable(Environment.LIVE, () -> table.contains(id))
                .or(() -> ifReachable(Environment.SANDBOX, () -> table.contains(id)))
                .orElse(false);
    }

    private <T> Optional<T> ifReachable(Environment environment, Supplier<T> query) {
        try {
            return environment.call(() -> connections.isDatabaseUp() ? Optional.of(query.get()) : Optional.empty());
        } catch (RuntimeException e) {
            if (DataSources.isOutage(e)) {
                return Optional.empty();
            }
            throw e;
        }
    }

    /** The current environment's table. */
    @ApplicationScoped
    @Transactional
    static class Table {
        @Inject
        EntityManager entities;

        int add(String id, Instant expiry) {
            return entities.createNativeQuery("""
                            with expired as (delete from login.ended where expires_at < now() - interval '1 day')
                            insert into login.ended values (?1, to_timestamp(?2)) on conflict do nothing""")
                    .setParameter(1, id)
                    .setParameter(2, expiry.getEpochSecond())
                    .executeUpdate();
        }

        boolean contains(String id) {
            return !entities.createNativeQuery("select 1 from login.ended where id = ?1")
                    .setParameter(1, id)
                    .getResultList()
                    .isEmpty();
        }
    }
}
