package no.hendelse.it.story;

import jakarta.annotation.Resource;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.util.Optional;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.Environment;
import no.hendelse.bus.EventContext;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Key;
import no.hendelse.bus.Personal;
import no.hendelse.bus.Tenant;

/** The events of the stories, and the context that they carry. */
final class Steps {
    static final String BULK = "story.bulk";
    static final String RARE = "story.rare";

    /** Only the newer of the two builds handles this topic. */
    static final String NOVEL = "story.novel";

    private Steps() {}

    /** The number {@code n} is unique in its story, and rises on each key. */
    interface Step extends DomainEvent {
        String key();

        int n();

        String email();

        Environment world();

        default String topic() {
            return getClass().getAnnotation(EventTopic.class).name();
        }
    }

    @EventTopic(name = BULK)
    record Bulk(@Key String key, int n, @Personal String email, Environment world) implements Step {}

    @EventTopic(name = RARE)
    record Rare(@Key String key, int n, @Personal String email, Environment world) implements Step {}

    @EventTopic(name = NOVEL)
    record Novel(@Key String key, int n, @Personal String email, Environment world) implements Step {}

    static Step of(String topic, String key, int n, Environment world) {
        return switch (topic) {
            case BULK -> new Bulk(key, n, emailOf(key), world);
            case RARE -> new Rare(key, n, emailOf(key), world);
            default -> new Novel(key, n, emailOf(key), world);
        };
    }

    static String emailOf(String key) {
        return key + "@example.com";
    }

    record Caller(@Tenant String tenant) {}

    /** The first tenant stays for the rest of the transaction, as in a {@code @TransactionScoped} bean. */
    @ApplicationScoped
    static class Callers implements EventContext<Caller> {
        static final ThreadLocal<Caller> ASKING = new ThreadLocal<>();

        @Resource
        TransactionSynchronizationRegistry registry;

        @Override
        public Optional<Caller> capture() {
            return Optional.ofNullable(ASKING.get());
        }

        @Override
        public AutoCloseable restore(Caller caller) {
            if (registry.getTransactionKey() != null && registry.getResource(Caller.class) == null) {
                registry.putResource(Caller.class, caller);
            }
            return () -> {};
        }

        /** The tenant that the current transaction runs as, or "none". */
        String ofTransaction() {
            return registry.getResource(Caller.class) instanceof Caller caller ? caller.tenant() : "none";
        }
    }
}
