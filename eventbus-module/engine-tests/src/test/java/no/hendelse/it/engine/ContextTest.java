package no.hendelse.it.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.ContextNotActiveException;
import jakarta.enterprise.context.RequestScoped;
import jakarta.enterprise.event.Event;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import no.hendelse.bus.Environment;
import no.hendelse.bus.EventContext;
import no.hendelse.bus.Handles;
import no.hendelse.bus.Personal;
import no.hendelse.bus.Reference;
import no.hendelse.bus.Subscriber;
import no.hendelse.bus.Tenant;
import no.hendelse.bus.internal.admin.Backfills;
import no.hendelse.bus.internal.admin.EventFilter;
import no.hendelse.bus.internal.admin.Events;
import no.hendelse.bus.internal.admin.StoredEvent;
import no.hendelse.bus.internal.delivery.RequestScope;
import no.hendelse.bus.operations.Operator;
import no.hendelse.bus.operations.PersonalEvents;
import no.hendelse.bus.operations.Window;
import no.hendelse.it.bus.fixture.Tables;
import no.hendelse.it.engine.Builds.Common.Inside;
import no.hendelse.it.engine.Builds.Common.Shared;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The host's context in the tables: searched, masked and erased. */
class ContextTest extends ClusterTest {
    private static final Window ALL = new Window(100, null, false);

    static final class Requests {
        record Asker(
                @Personal String name,
                long customer,
                @Tenant String tenant,
                @Reference String request) {}

        @RequestScoped
        static class Current {
            private Asker asker;

            Optional<Asker> get() {
                return Optional.ofNullable(asker);
            }

            void set(Asker asker) {
                this.asker = asker;
            }
        }

        @ApplicationScoped
        static class Askers implements EventContext<Asker> {
            @Inject
            Current current;

            @Override
            public Optional<Asker> capture() {
                return current.get();
            }

            @Override
            public AutoCloseable restore(Asker asker) {
                current.set(asker);
                return () -> {};
            }
        }

        @Subscriber(value = "chain", batch = 10)
        static class Chain {
            @Inject
            Current current;

            @Inject
            Tables tables;

            @Inject
            Event<Shared> shared;

            @Handles
            void on(Inside event) {
                tables.effect("chain", current.get().map(Asker::name).orElse("nobody"), event.n());
                shared.fire(new Shared("next", event.n()));
            }
        }
    }

    private Node node;

    @BeforeEach
    void fireTwoRequestsAndOneEventOutsideAny() {
        node = node(Mode.POSTGRESQL_ALONE, Requests.class).start();
        ask(new Requests.Asker("Anna Berg", 17, "north", "req-1"), 1);
        ask(new Requests.Asker("Carl Dahl", 170, "south", "req-2"), 2);
        node.fire(new Inside("k", 3));
        eventually(() -> assertThat(effects("chain")).containsExactly("Anna Berg:1", "Carl Dahl:2", "nobody:3"));
    }

    private void ask(Requests.Asker asker, int n) {
        node.get(RequestScope.class).call(() -> {
            node.get(Requests.Current.class).set(asker);
            node.fire(new Inside("k", n));
            return true;
        });
    }

    private List<StoredEvent> search(String term, Operator revealer) {
        return Environment.SANDBOX.call(() -> node.get(Events.class)
                .list(new EventFilter(term, null, null, null, null, null, null), ALL, revealer)
                .items());
    }

    @Test
    void aSearchByTenantOrRequestFindsTheWholeChainWithItsContextMasked() {
        assertThat(List.of("north", "req-1"))
                .allSatisfy(term -> assertThat(search(term, null))
                        .allMatch(StoredEvent::masked)
                        .allMatch(
                                event -> event.context()
                                        .toString()
                                        .equals(
                                                "{\"name\":\"***\",\"customer\":17,\"tenant\":\"north\",\"request\":\"req-1\"}"))
                        .extracting(event -> event.envelope().topic())
                        .containsExactly("work.inside", "work.shared"));
        assertThat(search("north", new Operator("tester", "a complaint")))
                .allMatch(event -> event.context().toString().contains("Anna Berg"));
    }

    @Test
    void aRequestScopeEndsAlsoWhenAnotherThreadsScopeHasEndedDuringIt() {
        RequestScope scope = node.get(RequestScope.class);

        scope.call(() -> CompletableFuture.supplyAsync(() -> scope.call(() -> true), task -> new Thread(task).start())
                .join());

        assertThatThrownBy(() -> node.get(BeanManager.class).getContext(RequestScoped.class))
                .isInstanceOf(ContextNotActiveException.class);
    }

    @Test
    void anErasureByAnEventsKeyReachesTheContextThatOthersHaveInherited() {
        Environment.SANDBOX.run(() -> node.get(PersonalEvents.class)
                .erase("anna@example.com", List.of(new PersonalEvents.Key("key", "k")), List.of()));

        assertThat(sql("select context::json ->> 'name' from eventbus.outbox_events where context is not null"))
                .hasSize(4)
                .containsOnly(Personal.ERASED);
    }

    @Test
    void anErasureReachesTheWholeChainAndABackfillTakesATenant() {
        Environment.SANDBOX.run(() -> {
            node.get(PersonalEvents.class)
                    .erase("anna@example.com", List.of(new PersonalEvents.Key("customer", "17")), List.of());
            node.get(Backfills.class)
                    .start(
                            new Backfills.Request("chain", null, "north", null, null, null),
                            new Operator("tester", null));
        });

        eventually(() -> assertThat(effects("chain")).hasSize(4).endsWith(Personal.ERASED + ":1"));
        assertThat(sql("select context::json ->> 'name' from eventbus.outbox_events where context is not null"))
                .containsExactlyInAnyOrder(Personal.ERASED, Personal.ERASED, Personal.ERASED, "Carl Dahl", "Carl Dahl");
    }
}
