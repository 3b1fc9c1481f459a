package no.hendelse.payments;

import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import no.hendelse.catalog.Money;
import no.hendelse.catalog.Suspense;
import org.jspecify.annotations.Nullable;

/** The rules for one payment's refunds. */
final class Refunds {

    private final Payment payment;
    private final List<Refund> all;
    private final RefundTotals totals;

    /** The list is oldest first. */
    Refunds(Payment payment, List<Refund> all, RefundTotals totals) {
        this.payment = payment;
        this.all = all;
        this.totals = totals;
    }

    /** What has been captured, less what chargebacks have taken, and what has been refunded or is being so. */
    long refundable() {
        return Math.max(0, payment.captured().minor() - payment.disputes().withheld() - sum(Refund::claim));
    }

    /** What the booker should get back, and no refund is on its way with. For a cancelled booking that is all. */
    long owed() {
        return payment.intent().isBookingCancelled() ? refundable() : Math.min(refundable(), sum(Refund::owed));
    }

    /** What the provider has yet to answer or to pay. */
    long underWay() {
        return amountOf(refund -> refund.state() == Refund.State.REQUESTED || refund.state() == Refund.State.PENDING);
    }

    /**
     * How much of the bank's refunds the booker may have had twice. The provider knows nothing of those, so it may have made
     * a refund that we did not ask for since, or taken a chargeback of the same money.
     */
    long excess() {
        long unasked = all.stream()
                .dropWhile(refund -> refund.bankReference() == null)
                .filter(Refund::isMadeByProvider)
                .mapToLong(Refund::spare)
                .sum();
        long beyondPrice = totals.refunded()
                + payment.disputes().withheld()
                - payment.captured().minor();
        return Math.min(fromBank(), Math.max(unasked, beyondPrice));
    }

    /** Whether we heard of a refund that we did not ask for before we heard of the failure. Only a person can say why it was made. */
    boolean mayHaveBeenReplaced() {
        return all.stream().anyMatch(other -> other.spare() > 0 && other.claim() > 0);
    }

    void request(UUID id, long amount, boolean forCancellation) {
        long debt = sum(Refund::owed);
        Refund refund = add(Refund.ours(payment, id, amount, debt, forCancellation));
        // What it replaces may have gone through after all. And the provider's own limit does not count the bank's
        // refunds.
        if (debt > 0 || fromBank() > 0) {
            refund.beCautious();
        }
        Money money = payment.money(amount);
        switch (payment.provider()) {
            case STRIPE ->
                payment.announce(
                        new Calls.RefundAtStripe(payment.bookingId(), payment.tenantId(), payment.id(), id, money));
            case VIPPS ->
                payment.announce(
                        new Calls.RefundAtVipps(payment.bookingId(), payment.tenantId(), payment.id(), id, money));
            case SIMULATOR -> refund.advance(Refund.State.SUCCEEDED, "sim_" + id, null);
            case INVOICE -> throw new IllegalStateException("An invoiced booking has no payment");
        }
    }

    void recordFromBank(UUID id, long amount, String bankReference) {
        add(Refund.ours(payment, id, amount, sum(Refund::owed), false)).paidFromBank(bankReference);
    }

    boolean hasBankReference(String bankReference) {
        return all.stream().anyMatch(refund -> bankReference.equalsIgnoreCase(refund.bankReference()));
    }

    /** The booker is not to have what has failed, so it is the tenant's again. */
    void waive() {
        all.forEach(Refund::waive);
    }

    /** The provider's word on one refund, which has our id if we asked for it. */
    void report(String providerId, Optional<UUID> ourId, long amount, Refund.State state, @Nullable String reason) {
        all.stream()
                .filter(refund -> providerId.equals(refund.providerId()))
                .findFirst()
                .or(() -> ourId.flatMap(this::findRequested))
                .orElseGet(() -> add(Refund.reported(payment, amount)))
                .advance(state, providerId, reason);
    }

    /** The end of our request, where the provider names no refund. */
    void answered(UUID id, Refund.State state, @Nullable String reason) {
        findRequested(id).ifPresent(ours -> ours.advance(state, null, reason));
    }

    /** The provider has refunded at least this much in all. Returns the rise, which becomes a refund of its own. */
    long reachTotal(long total) {
        long rise = total - amountOf(Refund::isMadeByProvider);
        if (rise > 0) {
            add(Refund.reported(payment, rise)).advance(Refund.State.SUCCEEDED, payment.id() + ":" + total, null);
        }
        return Math.max(0, rise);
    }

    boolean isCautious(UUID id) {
        return find(id).filter(Refund::isCautious).isPresent();
    }

    /** Gives up a cautious one that has not been made, if a refund has turned up since that we did not know of when we asked. */
    void dropIfOvertaken(UUID id) {
        makeUp();
        findRequested(id)
                .filter(ours -> ours.isCautious() && after(ours).anyMatch(later -> later.spare() > 0))
                .ifPresent(ours ->
                        ours.advance(Refund.State.FAILED, null, "not made, since the provider had another refund"));
    }

    /** Announces what the changes so far have led to. */
    void settle() {
        makeUp();
        if (payment.intent().isBookingCancelled() && !payment.disputes().hasOpenChargeback()) {
            refundForCancellation();
            makeUp();
        }
        book();
        // After the refunds' own events, so that the ledger never sees money that is neither reserved nor gone.
        totals.reserve(payment, payment.captured().minor() > 0 && payment.suspense() == Suspense.NONE ? promised() : 0);
    }

    /** First each refund that Vipps has taken gets the rise in its total, so that the rise makes up for no other. */
    private void makeUp() {
        makeUp(refund -> refund.state() == Refund.State.SENT, Refund::isMadeByProvider);
        makeUp(refund -> true, refund -> true);
    }

    private void makeUp(Predicate<Refund> owing, Predicate<Refund> paying) {
        all.stream()
                .filter(refund -> refund.owed() > 0 && owing.test(refund))
                .forEach(refund -> after(refund).filter(paying).forEach(refund::makeUpWith));
    }

    private Stream<Refund> after(Refund refund) {
        return all.stream().skip(all.indexOf(refund) + 1L);
    }

    /** One that has failed is not tried again by itself, since the same card would fail it again. An operator is warned. */
    private void refundForCancellation() {
        long leftAtProvider = refundable() + fromBank();
        List<Refund> earlier = all.stream()
                .filter(Refund::isForCancellation)
                // It was refused for asking too much, before we had heard of a refund in the dashboard.
                .filter(refund -> !(refund.failure()
                                .filter(why -> !why.equals(Refund.DISCARDED))
                                .isPresent()
                        && refund.providerId() == null
                        && refund.amount() > leftAtProvider))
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
    private void book() {
        for (Refund refund : all) {
            if (refund.isBooked() && refund.state() == Refund.State.FAILED) {
                totals.reverse(payment, refund);
            }
        }
        for (Refund refund : all) {
            if (!refund.isBooked() && refund.state() == Refund.State.SUCCEEDED && fits(refund)) {
                totals.book(payment, refund);
            }
        }
    }

    /** The provider knows nothing of the bank's refunds, so those leave it no less room. */
    private boolean fits(Refund refund) {
        return refund.bankReference() != null
                || refund.amount() + amountOf(other -> other.isBooked() && other.bankReference() == null)
                        <= payment.captured().minor();
    }

    /** What the provider has taken on, and as much of what is requested or owed as there is money left for. */
    private long promised() {
        long taken = amountOf(refund -> !refund.isBooked()
                && (refund.state() == Refund.State.PENDING || refund.state() == Refund.State.SUCCEEDED));
        long wanted = amountOf(refund -> refund.state() == Refund.State.REQUESTED) + sum(Refund::owed);
        return taken + Math.min(wanted, Math.max(0, payment.unreturned().minor() - taken));
    }

    boolean isRequested(UUID id) {
        return findRequested(id).isPresent();
    }

    Optional<String> lastFailure() {
        return all.stream().flatMap(refund -> refund.failure().stream()).reduce((first, last) -> last);
    }

    int count() {
        return all.size();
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

    private Optional<Refund> findRequested(UUID id) {
        return find(id).filter(refund -> refund.state() == Refund.State.REQUESTED);
    }

    private long fromBank() {
        return amountOf(refund -> refund.bankReference() != null);
    }

    private long amountOf(Predicate<Refund> counts) {
        return sum(refund -> counts.test(refund) ? refund.amount() : 0);
    }

    private long sum(ToLongFunction<Refund> part) {
        return all.stream().mapToLong(part).sum();
    }

    private Refund add(Refund refund) {
        all.add(refund);
        return refund;
    }
}
