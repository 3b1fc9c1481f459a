package no.hendelse.bus.testkit;

import java.lang.reflect.UndeclaredThrowableException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;
import no.hendelse.bus.Completion;
import no.hendelse.bus.Environment;
import no.hendelse.bus.internal.catalog.Handler;
import no.hendelse.bus.internal.catalog.RetrySchedule;
import no.hendelse.bus.internal.catalog.StartLimits;
import no.hendelse.bus.internal.delivery.Due;
import no.hendelse.bus.internal.delivery.Grouping;
import no.hendelse.bus.internal.delivery.Handed;
import no.hendelse.bus.internal.delivery.HandlerCall;
import no.hendelse.bus.internal.delivery.LimitState;
import no.hendelse.bus.internal.delivery.Retries;
import no.hendelse.bus.internal.delivery.Verdict;

/** Makes attempts as the engine's runner does, and leaves each decision to the engine's own functions. */
final class MemoryRunner {
    private final Declarations declarations;
    private final MemoryOutbox outbox;
    private final Map<List<Object>, LimitState> limits = new HashMap<>();
    private final IntSupplier attempts;

    MemoryRunner(Declarations declarations, MemoryOutbox outbox, IntSupplier attempts) {
        this.declarations = declarations;
        this.outbox = outbox;
        this.attempts = attempts;
    }

    LimitState limitsOf(Environment environment, String subscriber) {
        return limits.getOrDefault(List.of(environment, subscriber), LimitState.UNTOUCHED);
    }

    private LimitState limitsOf(MemoryDelivery delivery) {
        return limitsOf(delivery.event.envelope().environment(), delivery.subscriber.name());
    }

    private void setLimits(MemoryDelivery delivery, LimitState state) {
        limits.put(List.of(delivery.event.envelope().environment(), delivery.subscriber.name()), state);
    }

    /** A retry that waits behind an open breaker runs as soon as the breaker closes. */
    Instant earliestStart(MemoryDelivery delivery) {
        LimitState state = limitsOf(delivery);
        return Collections.max(List.of(state.earliestStart(), state.isOpen() ? delivery.notBefore : Instant.EPOCH));
    }

    /** The first delivery and, if its handler takes a list, the next ones that may join it. */
    static List<MemoryDelivery> groupOf(MemoryDelivery first, List<MemoryDelivery> unsettled) {
        List<MemoryDelivery> group = new ArrayList<>(List.of(first));
        if (first.singly || first.handler.takes() == Handler.Takes.ONE) {
            return group;
        }
        List<Due> taken = new ArrayList<>(List.of(first.due()));
        List<MemoryDelivery> passedOver = new ArrayList<>(unsettled.subList(0, unsettled.indexOf(first)));
        for (MemoryDelivery next : unsettled.subList(passedOver.size() + 1, unsettled.size())) {
            if (!next.sharesLaneWith(first)
                    || next.state == MemoryDelivery.State.DEAD
                    || passedOver.stream().anyMatch(earlier -> earlier.blocks(next))) {
                passedOver.add(next);
            } else if (!next.singly && Grouping.mayJoin(first.subscriber, taken, next.due())) {
                group.add(next);
                taken.add(next.due());
            } else {
                break;
            }
        }
        return group;
    }

    /** Returns the deliveries that it has settled. */
    List<MemoryDelivery> attempt(List<MemoryDelivery> group, Instant now) {
        MemoryDelivery first = group.get(0);
        StartLimits declared = first.subscriber.limits();
        setLimits(first, limitsOf(first).started(declared, first.due().past(), now));
        Map<MemoryDelivery, Handed> handed = new LinkedHashMap<>();
        group.forEach(delivery -> handed.put(delivery, delivery.hand()));
        try (Environment.Scope ignored = first.event.envelope().environment().enter();
                HandlerCall call = new HandlerCall(declarations.catalog(), List.copyOf(handed.values()))) {
            Completion work = first.handler.external() ? call.run().orElse(() -> {}) : call::run;
            List<MemoryDelivery> done = handed.entrySet().stream()
                    .filter(one -> one.getValue().failure().isEmpty())
                    .map(Map.Entry::getKey)
                    .toList();
            if (!done.isEmpty()) {
                settle(done, work);
            }
            handed.forEach((delivery, one) -> one.failure().ifPresent(failure -> failed(delivery, failure, now)));
            if (!done.isEmpty()) {
                setLimits(first, limitsOf(first).succeeded(declared, now));
            }
            return done;
        } catch (Exception | Error e) {
            group.forEach(delivery -> delivery.state = MemoryDelivery.State.PENDING);
            if (group.size() == 1 || Verdict.keepsListWhole(first.due(), e)) {
                failed(
                        first,
                        e instanceof UndeclaredThrowableException checked ? checked.getUndeclaredThrowable() : e,
                        now);
            } else {
                group.forEach(delivery -> delivery.singly = true);
            }
            return List.of();
        }
    }

    private void settle(List<MemoryDelivery> done, Completion work) {
        outbox.transaction(() -> {
            // Before the handler's part, as in production, where a job may thus enqueue its own unique key again.
            done.forEach(delivery -> delivery.state = MemoryDelivery.State.SETTLED);
            try {
                work.run();
            } catch (RuntimeException e) {
                throw e;
            } catch (Exception e) {
                throw new UndeclaredThrowableException(e);
            }
        });
    }

    /** Behind an open breaker a retry waits as in production. With no waits, an outage of a few seconds would kill the delivery. */
    private void failed(MemoryDelivery delivery, Throwable failure, Instant now) {
        LimitState before = limitsOf(delivery);
        Retries immediate = Retries.immediate(attempts.getAsInt());
        Retries waits = before.isOpen() ? Retries.scheduled(RetrySchedule.DEFAULT) : immediate;
        Retries retries = (subscriber, thrown, failures) -> immediate
                .waitAfter(subscriber, thrown, failures)
                .map(none -> waits.waitAfter(subscriber, thrown, failures).orElse(none));
        Verdict verdict = Verdict.of(delivery.subscriber, retries, delivery.due(), failure, before, now);
        setLimits(delivery, verdict.limits());
        delivery.failed(failure, verdict, Verdict.waitsForBreaker(before, failure), now);
    }
}
