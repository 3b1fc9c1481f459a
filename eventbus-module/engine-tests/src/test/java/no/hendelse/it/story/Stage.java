package no.hendelse.it.story;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import no.hendelse.bus.Delivery;
import no.hendelse.bus.Discarded;
import no.hendelse.bus.PermanentFailure;
import no.hendelse.bus.Throttled;
import no.hendelse.bus.internal.store.Databases;
import no.hendelse.it.bus.fixture.Tables;
import no.hendelse.it.story.Steps.Step;

/** What the handlers of one node do: meet their trouble, tell the {@link Witnessed} record, and store an effect. */
@ApplicationScoped
class Stage {
    private volatile Witnessed seen;
    private volatile boolean olderBuild;
    private volatile Runnable whileClearing;

    @Inject
    Tables tables;

    @Inject
    Databases databases;

    @Inject
    Steps.Callers callers;

    /** Call it before the node starts. */
    void set(Witnessed record, boolean isOlderBuild, Runnable duringClear) {
        seen = record;
        olderBuild = isOlderBuild;
        whileClearing = duringClear;
    }

    List<String> topicsOf(String subscriber) {
        return seen.story.cast().get(seen.story.role(subscriber)).stream()
                .filter(topic -> !(olderBuild && topic.equals(Steps.NOVEL)))
                .toList();
    }

    void call(String subscriber, Step step, Delivery delivery) throws InterruptedException {
        call(subscriber, step, delivery, System.nanoTime());
    }

    void call(String subscriber, Step step, Delivery delivery, long handlerBegan) throws InterruptedException {
        Role role = seen.story.role(subscriber);
        try (Witnessed.Call unused = seen.begin(role, step, delivery, handlerBegan)) {
            if (seen.isToBeSlow(role, step)) {
                Thread.sleep(700);
            }
            meetTrouble(role, step);
        }
    }

    void map(Step step) throws InterruptedException {
        // A bridge's timeout is longer than a story can wait for.
        if (!seen.story.troubleOf(Role.BRIDGE, step.n()).name().matches("HANGS.*|IGNORES.*")) {
            meetTrouble(Role.BRIDGE, step);
        }
    }

    private void meetTrouble(Role role, Step step) throws InterruptedException {
        Story.Trouble trouble = seen.story.troubleOf(role, step.n());
        if (trouble.name().endsWith("ONCE") ? !seen.isFirstCall(role, step) : seen.isMended(role, step)) {
            return;
        }
        switch (trouble) {
            case NONE -> {}
            case SLOW -> Thread.sleep(250);
            case THROWS_ONCE, THROWS_UNTIL_MENDED -> throw new IllegalStateException("scripted for " + step.email());
            case THROTTLED_ONCE -> throw new Throttled(Duration.ofMillis(100), "throttled");
            case HANGS_ONCE -> new CountDownLatch(1).await();
            case IGNORES_INTERRUPT_ONCE ->
                new CompletableFuture<>()
                        .completeOnTimeout(true, 3500, TimeUnit.MILLISECONDS)
                        .join();
            case PERMANENT_UNTIL_MENDED -> throw new PermanentFailure("scripted to die at once");
        }
    }

    void keep(String subscriber, Step step, Delivery delivery) {
        databases
                .current()
                .sql(
                        "insert into story_effects (who, n, position, backfill, tenant) values (:who, :n, :position, :backfill, :tenant)")
                .with("who", subscriber)
                .with("n", step.n())
                .with("position", delivery.position())
                .with("backfill", delivery.backfill())
                .with("tenant", callers.ofTransaction())
                .update();
    }

    void clear(String subscriber) {
        tables.run("delete from story_effects where who = '" + subscriber + "'");
        whileClearing.run();
    }

    void discarded(@Observes Discarded discarded) {
        tables.run("insert into story_discards values ('%s', %d)"
                .formatted(discarded.subscriber(), ((Step) discarded.event()).n()));
    }
}
