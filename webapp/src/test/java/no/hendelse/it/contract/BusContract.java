package no.hendelse.it.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import jakarta.enterprise.event.Event;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import no.hendelse.bus.DeadLetter;
import no.hendelse.bus.Discarded;
import no.hendelse.bus.DomainEvent;
import no.hendelse.bus.Envelope;
import no.hendelse.bus.Environment;
import no.hendelse.bus.EventBus;
import no.hendelse.bus.Job;
import no.hendelse.bus.PermanentFailure;
import no.hendelse.bus.Subscription;
import no.hendelse.bus.Throttled;
import no.hendelse.bus.testkit.Spy;
import no.hendelse.it.contract.Shop.Counted;
import no.hendelse.it.contract.Shop.OrderEvent;
import no.hendelse.it.contract.Shop.Placed;
import no.hendelse.it.contract.Shop.PrintLabel;
import no.hendelse.it.contract.Shop.Sale;
import no.hendelse.it.contract.Shop.Shipped;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What every bus does alike: the one on a broker, the inline one, and the test kit's. Each allows four attempts here. */
public abstract class BusContract {
    private Environment.Scope sandbox;

    abstract EventBus bus();

    abstract Event<DomainEvent> events();

    abstract Journal journal();

    /** Commits, and returns once the handlers have run. Only the bus on a broker needs to wait for that. */
    abstract void commit(Runnable useCase);

    abstract List<DeadLetter> dead();

    abstract void replay();

    abstract void discard(String reason);

    abstract void rebuild(String subscriber);

    /** Returns when what waits for a rate, a breaker or a rebuild has run too. */
    abstract void letTimePass();

    @BeforeEach
    public void enterSandbox() {
        sandbox = Environment.SANDBOX.enter();
        journal().reset();
    }

    @AfterEach
    public void leaveSandbox() {
        sandbox.close();
    }

    void fire(DomainEvent... all) {
        commit(() -> Stream.of(all).forEach(events()::fire));
    }

    String enqueue(Job job, Instant dueAt) {
        AtomicReference<String> id = new AtomicReference<>();
        commit(() -> id.set(bus().enqueue(job, dueAt)));
        return id.get();
    }

    private static Instant tomorrow() {
        return Instant.now().plus(Duration.ofDays(1));
    }

    @Test
    public void handlersRunAfterTheCommitWithTheEventsThatTheyFireInTurn() {
        journal().on("packer", event -> {
            if (event instanceof Placed placed) {
                events().fire(new Shipped(placed.order()));
            }
        });

        commit(() -> {
            events().fire(new Placed("a"));
            assertThat(journal().calls("packer")).isEmpty();
        });

        assertThat(journal().events("packer")).containsExactly(new Placed("a"), new Shipped("a"));
        Envelope cause = journal().calls("packer").get(0).envelope();
        assertThat(journal().calls("packer").get(1).envelope())
                .extracting(
                        Envelope::topic,
                        Envelope::key,
                        Envelope::causationId,
                        Envelope::correlationId,
                        Envelope::environment)
                .containsExactly("order.parcel.shipped", "a", cause.id(), cause.id(), Environment.SANDBOX);
    }

    @Test
    public void theContextIsRestoredAroundEachHandlerOfAChainAndMaskedInItsErrors() {
        Shop.Asker asker = new Shop.Asker("Anna Berg", "north");
        journal().on("packer", event -> events().fire(new PrintLabel(((OrderEvent) event).order(), null)));
        journal().on("tally", event -> {
            throw new PermanentFailure("Not allowed for " + Shop.Askers.CURRENT.get());
        });

        commit(() -> {
            Shop.Askers.CURRENT.set(asker);
            Stream.of(new Placed("a"), new Counted("c")).forEach(events()::fire);
            Shop.Askers.CURRENT.remove();
        });
        fire(new Placed("b"));

        assertThat(List.of("packer", "printer", "printed"))
                .allSatisfy(subscriber -> assertThat(journal().calls(subscriber))
                        .extracting(Journal.Call::asker, call -> call.envelope().tenantId())
                        .containsExactly(tuple(asker, "north"), tuple(null, null)));
        assertThat(dead())
                .extracting(DeadLetter::error)
                .containsExactly("Not allowed for Asker[user=***, tenant=north]");
    }

    @Test
    public void aRollbackDeliversNoEventAndNoJob() {
        assertThatThrownBy(() -> commit(() -> {
                    events().fire(new Placed("a"));
                    bus().enqueue(new PrintLabel("a", null));
                    throw new IllegalArgumentException("no");
                }))
                .hasMessage("no");
        fire(new Placed("b"), new PrintLabel("b", null));

        assertThat(journal().events("packer")).containsExactly(new Placed("b"));
        assertThat(journal().events("printer")).containsExactly(new PrintLabel("b", null));
    }

    @Test
    public void aHandlerGetsACopyThatWentThroughJson() {
        Placed fired = new Placed("Øya", new BigDecimal("10.10"), "😀");
        fire(fired);

        assertThat(journal().events("packer")).singleElement().isEqualTo(fired).isNotSameAs(fired);
    }

    @Test
    public void whatCannotBeStoredIsRefusedAndStopsTheCommit() {
        assertThatThrownBy(() -> events().fire(new Placed("a"))).hasMessageContaining("outside a transaction");
        assertThatThrownBy(() -> bus().enqueue(new PrintLabel("a", null)))
                .hasMessageContaining("outside a transaction");
        assertThatThrownBy(() -> commit(() -> {
                    events().fire(new Placed("a"));
                    assertThatThrownBy(() -> events().fire(new Placed("b", null, "")))
                            .hasMessageContaining("'price'");
                }))
                .hasStackTraceContaining("rolled back");
        assertThatThrownBy(() -> commit(() -> assertThatThrownBy(
                                () -> events().fireAsync(new Placed("a")).toString())
                        .hasMessageContaining("Use fire")))
                .hasStackTraceContaining("rolled back");
        fire();

        assertThat(journal().events("packer")).isEmpty();
    }

    @Test
    public void aFailingHandlerIsTriedFourTimesAndHoldsItsKeyUntilItIsReplayed() {
        journal().on("packer", event -> {
            if (event.equals(new Placed("a"))) {
                events().fire(new Counted("never"));
                throw new IllegalStateException("No address for " + event);
            }
        });

        fire(new Placed("a"), new Shipped("a"), new Placed("b"));

        assertThat(journal().events("packer"))
                .containsOnly(new Placed("a"), new Placed("b"))
                .hasSize(5);
        assertThat(journal().events("by-pattern")).hasSize(3);
        assertThat(journal().events("tally")).isEmpty();
        assertThat(dead())
                .extracting(DeadLetter::subscriber, DeadLetter::attempts, DeadLetter::error)
                .containsExactly(tuple(
                        "packer",
                        4,
                        "java.lang.IllegalStateException: No address for Placed[order=a, price=10, email=***]"));

        journal().reset();
        replay();

        assertThat(journal().events("packer")).containsExactly(new Placed("a"), new Shipped("a"));
        assertThat(journal().events("by-pattern")).isEmpty();
        assertThat(dead()).isEmpty();
    }

    @Test
    public void aPermanentFailureDiesAtOnceAndWithOrderPerTopicHoldsTheTopic() {
        journal().failOn("tally", new Counted("a"), new PermanentFailure("never"));

        fire(new Counted("a"), new Counted("b"));

        assertThat(journal().events("tally")).containsExactly(new Counted("a"));
        assertThat(dead()).extracting(DeadLetter::attempts, DeadLetter::error).containsExactly(tuple(1, "never"));
    }

    @Test
    public void aSubscriberHearsAnInterfaceAPatternAListOrAComputedSetButNoJob() {
        fire(new Placed("a"), new Shipped("a"), new Counted("c"), new PrintLabel("a", null), new Shop.Recount());

        assertThat(journal().events("recount")).hasSize(1);

        assertThat(journal().events("packer")).containsExactly(new Placed("a"), new Shipped("a"));
        assertThat(journal().events("by-pattern")).containsExactly(new Placed("a"), new Shipped("a"));
        assertThat(journal().events("by-list")).containsExactly(new Placed("a"), new Counted("c"));
        assertThat(journal().events("computed")).containsExactly(new Shipped("a"), new Counted("c"));
    }

    @Test
    public void aRunTimeSubscriptionHearsItsEnvironmentFromNowUntilItIsClosed() {
        fire(new Placed("before"));
        List<DomainEvent> byPattern = new CopyOnWriteArrayList<>();
        Spy<OrderEvent> spy = new Spy<>(bus(), OrderEvent.class);
        try (spy;
                Spy<OrderEvent> live = Environment.LIVE.call(() -> new Spy<>(bus(), OrderEvent.class));
                Subscription first = bus().subscribe("stock.*", (event, envelope) -> byPattern.add(event));
                Subscription second = bus().subscribe("stock.*", (event, envelope) -> {})) {
            fire(new Placed("a"), new Counted("c"), new Shipped("a"));

            assertThat(first.id()).isNotEqualTo(second.id());
            assertThat(live.events()).isEmpty();
        }
        fire(new Placed("after"), new Counted("after"));

        assertThat(spy.events()).containsExactly(new Placed("a"), new Shipped("a"));
        assertThat(spy.envelopes()).extracting(Envelope::environment).containsOnly(Environment.SANDBOX);
        assertThat(byPattern).containsExactly(new Counted("c"));
    }

    @Test
    public void aJobRetriesAndDiesLikeAnyDeliveryAndHasItsUniqueKeyUntilItIsSettled() {
        PrintLabel job = new PrintLabel("a", "label-a");
        journal().failOn("printer", job, new IllegalStateException("out of paper"));
        String first = enqueue(job, Instant.EPOCH);

        assertThat(enqueue(job, Instant.EPOCH)).isEqualTo(first);
        assertThat(bus().cancel(first)).isFalse();
        assertThat(journal().events("printer")).hasSize(4);
        assertThat(dead()).extracting(DeadLetter::eventId).containsExactly(first);

        journal().reset();
        replay();

        assertThat(enqueue(job, Instant.EPOCH)).isNotEqualTo(first);
        assertThat(journal().events("printed")).containsExactly(job, job);
    }

    @Test
    public void aJobForLaterWaitsAndCanBeCancelledInATransactionThatCommits() {
        PrintLabel job = new PrintLabel("a", "label-a");
        String id = enqueue(job, tomorrow());
        assertThatThrownBy(() -> commit(() -> {
                    assertThat(bus().cancel(id)).isTrue();
                    throw new IllegalArgumentException("no");
                }))
                .hasMessage("no");
        assertThat(enqueue(job, Instant.EPOCH)).isEqualTo(id);

        assertThat(bus().cancel(id)).isTrue();

        assertThat(bus().cancel(id)).isFalse();
        assertThat(journal().events("printer")).isEmpty();
        assertThat(enqueue(job, Instant.EPOCH)).isNotEqualTo(id);
        assertThat(journal().events("printed")).containsExactly(job);
    }

    @Test
    public void aJobThatIsDueButHeldCanStillBeCancelledAndAnEventCannot() {
        journal().failOn("printer", new PrintLabel("a", "first"), new PermanentFailure("jam"));
        enqueue(new PrintLabel("a", "first"), Instant.EPOCH);
        String held = enqueue(new PrintLabel("a", "second"), Instant.EPOCH);
        fire(new Placed("a"));

        assertThat(bus().cancel(held)).isTrue();
        assertThat(bus().cancel(journal().calls("packer").get(0).envelope().id()))
                .isFalse();

        journal().reset();
        replay();
        assertThat(journal().events("printed")).containsExactly(new PrintLabel("a", "first"));
    }

    @Test
    public void eachChannelGetsItsOwnTopicsInItsOwnShape() {
        fire(new Placed("a"), new Shipped("a"), new Counted("c"));

        assertThat(journal().events("warehouse")).containsExactly(new Sale("a", 1000), new Counted("c"));
        assertThat(journal().events("partner")).containsExactly(new Placed("a"));
    }

    @Test
    public void aFailingMappingFailsThatDeliveryAlone() {
        Placed unmappable = new Placed("a", new BigDecimal("0.001"), "");

        fire(unmappable, new Placed("b"));

        assertThat(dead()).extracting(DeadLetter::subscriber).containsExactly("warehouse");
        assertThat(journal().events("warehouse")).containsExactly(new Sale("b", 1000));
        assertThat(journal().events("partner")).containsExactly(unmappable, new Placed("b"));
    }

    @Test
    public void aDiscardIsObservedInItsOwnTransactionAndAnObserverThatThrowsUndoesIt() {
        journal().failOn("packer", new Placed("a"), new PermanentFailure("no"));
        fire(new Placed("a"));
        journal().on("discards", discarded -> {
            events().fire(new Shipped("a"));
            throw new IllegalStateException("not now");
        });

        assertThatThrownBy(() -> discard("too early")).hasMessageContaining("not now");
        assertThat(dead()).hasSize(1);
        journal().on("discards", discarded -> events().fire(new Shipped("a")));
        discard("handled by hand");

        Envelope placed = journal().calls("packer").get(0).envelope();
        assertThat(dead()).isEmpty();
        assertThat(journal().events("discards"))
                .last()
                .isEqualTo(new Discarded("packer", placed, new Placed("a"), "handled by hand"));
        assertThat(journal().events("packer")).containsExactly(new Placed("a"), new Shipped("a"));
        assertThat(journal().calls("packer").get(1).envelope().causationId()).isEqualTo(placed.id());
    }

    @Test
    public void aListHasWhatWaitsInOrderAndEachEventIsTheCauseOfWhatIsFiredForIt() {
        journal().on("shelf", counted -> events().fire(new Shipped(((Counted) counted).item())));

        fire(new Counted("a"), new Counted("b"), new Counted("a"));

        assertThat(journal().events("shelf-list"))
                .containsExactly(List.of(new Counted("a"), new Counted("b"), new Counted("a")));
        assertThat(journal().calls("packer"))
                .extracting(call -> call.envelope().causationId())
                .containsExactlyElementsOf(journal().calls("shelf").stream()
                        .map(call -> call.envelope().id())
                        .toList());
    }

    @Test
    public void aFireThatNamesNoCauseFailsAListOfAnyLength() {
        journal().on("shelf-list", list -> events().fire(new Shipped("a")));

        fire(new Counted("a"));

        assertThat(dead())
                .singleElement()
                .extracting(DeadLetter::error)
                .asString()
                .contains("Received.asCause");
    }

    @Test
    public void oneBadEventInAListFailsAloneAndHoldsItsKey() {
        journal().on("shelf", counted -> {
            events().fire(new Shipped(((Counted) counted).item()));
            if (counted.equals(new Counted("bad"))) {
                throw new PermanentFailure("no");
            }
        });

        fire(new Counted("a"), new Counted("bad"), new Counted("bad"), new Counted("b"));

        assertThat(journal().events("packer")).containsExactly(new Shipped("a"), new Shipped("b"));
        assertThat(dead())
                .extracting(DeadLetter::subscriber, DeadLetter::attempts)
                .containsExactly(tuple("shelf", 1));
    }

    @Test
    public void aListNeverSpansTwoContexts() {
        commit(() -> Stream.of("north", "north", "south").forEach(tenant -> {
            Shop.Askers.CURRENT.set(new Shop.Asker("Anna Berg", tenant));
            events().fire(new Counted(tenant));
            Shop.Askers.CURRENT.remove();
        }));

        assertThat(journal().calls("shelf-list"))
                .extracting(
                        call -> ((List<?>) call.event()).size(),
                        call -> call.asker().tenant())
                .containsExactly(tuple(2, "north"), tuple(1, "south"));
    }

    @Test
    public void anExternalListHasEachKeyOnceAndItsHandlerCanFailOneEvent() {
        fire(
                new Shop.MailDue("a", 1),
                new Shop.MailDue("b", -2),
                new Shop.MailDue("a", 3),
                new Shop.MailDue("b", 4),
                new Shop.MailDue("c", 5));

        assertThat(journal().events("mailer-list")).containsExactly(List.of(1, -2), List.of(3, 5));
        assertThat(journal().events("mailed")).containsExactly(1, 3, 5);
        assertThat(dead())
                .extracting(DeadLetter::attempts, DeadLetter::error)
                .containsExactly(tuple(1, "No such mailbox"));
    }

    @Test
    public void throttlingUsesNoAttemptAndABadEventBehindAnOpenBreakerStillDies() {
        journal().on("carrier", booked -> {
            throw journal().calls("carrier").size() <= 2
                    ? new Throttled(Duration.ofMillis(100), "429")
                    : new IllegalStateException("bad");
        });

        fire(new Shop.Booked("a"));
        letTimePass();

        assertThat(journal().events("carrier")).hasSize(2 + 4);
        assertThat(dead()).extracting(DeadLetter::attempts).containsExactly(4);
    }

    @Test
    public void aRebuildHandsOverAllHistoryInPlaceOfADeadLetter() {
        journal().failOn("shelf", new Counted("b"), new PermanentFailure("no"));
        fire(new Counted("a"), new Counted("b"));

        rebuild("shelf");
        fire(new Counted("c"));
        letTimePass();

        assertThat(journal().events("shelf")).containsExactly(new Counted("a"), new Counted("b"), new Counted("c"));
        assertThat(dead()).isEmpty();
    }
}
