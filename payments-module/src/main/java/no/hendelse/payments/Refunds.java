package no.hendelse.payments;

import java.util.List;
import java.util.Optional;
import java.util.UUID;
import no.hendelse.catalog.Money;
import org.jspecify.annotations.Nullable;

/** The rules for one payment's refunds. */
final class Refunds {
    private final Payment payment;
    private final List<Refund> all;

    Refunds(Payment payment, List<Refund> all) {
        this.payment = payment;
        this.all = all;
    }

    /** What has been captured, less what chargebacks have taken, and what has been refunded or is being so. */
    long refundable() {
        return Math.max(
                0,
                payment.captured().minor()
                        - payment.disputes().withheld()
                        - all.stream().mapToLong(Refund::claim).sum());
    }

    /** What has been accepted, and has neither been booked nor failed. */
    long underWay() {
        return all.stream()
                .filter(refund -> !refund.isBooked())
                .mapToLong(Refund::claim)
                .sum();
    }

    void request(UUID id, long amount, boolean forCancellation) {
        Refund refund = add(id, amount, forCancellation);
        Money money = new Money(amount, payment.captured().currency());
        switch (payment.provider()) {
            case STRIPE ->
                payment.announce(
                        new Calls.RefundAtStripe(payment.bookingId(), payment.tenantId(), payment.id(), id, money));
            case VIPPS ->
                payment.announce(
                        new Calls.RefundAtVipps(payment.bookingId(), payment.tenantId(), payment.id(), id, money));
            case SIMULATOR -> refund.advance(Refund.State.SUCCEEDED, "sim_" + id, null);
        }
    }

    /** The provider's word on one refund, which has our id if we asked for it. */
    void report(String providerId, Optional<UUID> ourId, long amount, Refund.State state, @Nullable String reason) {
        all.stream()
                .filter(refund -> providerId.equals(refund.providerId()))
                .findFirst()
                .or(() -> ourId.flatMap(this::find)
                        .filter(ours -> ours.providerId() == null && ours.state() == Refund.State.REQUESTED))
                .orElseGet(() -> add(UUID.randomUUID(), amount, false))
                .advance(state, providerId, reason);
    }

    /** The answer to our request, where it names no refund. */
    void answered(UUID id, Refund.State state, @Nullable String reason) {
        find(id).filter(ours -> ours.state() == Refund.State.REQUESTED)
                .ifPresent(ours -> ours.advance(state, null, reason));
    }

    /** The provider has refunded at least this much in all. Returns the rise, which becomes a refund of its own. */
    long reachTotal(long total) {
        long rise = total
                - all.stream()
                        .filter(refund -> refund.state() == Refund.State.SUCCEEDED)
                        .mapToLong(Refund::amount)
                        .sum();
        if (rise > 0) {
            add(UUID.randomUUID(), rise, false).advance(Refund.State.SUCCEEDED, payment.id() + ":" + total, null);
        }
        return Math.max(0, rise);
    }

    /** One that has failed is not tried again by itself, since the same card would fail it again. An operator is warned. */
    void refundForCancellation() {
        List<Refund> earlier = all.stream()
                .filter(Refund::isForCancellation)
                // It was refused for asking too much, before we had heard of a refund in the dashboard.
                .filter(refund -> !(refund.state() == Refund.State.FAILED
                        && refund.providerId() == null
                        && refund.amount() > refundable()))
                .toList();
        long owed = Math.min(
                refundable(),
                payment.captured().minor()
                        - earlier.stream().mapToLong(Refund::amount).sum());
        if (owed > 0 && earlier.stream().noneMatch(refund -> refund.state() == Refund.State.FAILED)) {
            request(UUID.randomUUID(), owed, true);
        }
    }

    /** A refund can be reported before its capture, or before the failure of one that it replaces. It waits until it fits. */
    void book() {
        for (Refund refund : all) {
            if (refund.isBooked() && refund.state() == Refund.State.FAILED) {
                payment.book(refund, false);
            }
        }
        for (Refund refund : all) {
            if (!refund.isBooked()
                    && refund.state() == Refund.State.SUCCEEDED
                    && refund.amount() <= payment.remaining().minor()) {
                payment.book(refund, true);
            }
        }
    }

    boolean isRequested(UUID id) {
        return find(id).filter(refund -> refund.state() == Refund.State.REQUESTED)
                .isPresent();
    }

    List<Refund.View> views() {
        return all.stream()
                .filter(refund -> refund.state() != Refund.State.SENT)
                .map(Refund::view)
                .toList();
    }

    Optional<Refund> find(UUID id) {
        return all.stream().filter(refund -> refund.id().equals(id)).findFirst();
    }

    private Refund add(UUID id, long amount, boolean forCancellation) {
        Refund refund = new Refund(payment, id, amount, forCancellation);
        all.add(refund);
        return refund;
    }
}
