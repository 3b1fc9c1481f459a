package no.hendelse.payments;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import no.hendelse.bus.operations.WarningKinds;
import no.hendelse.bus.operations.Warnings;
import no.hendelse.catalog.Money;
import no.hendelse.http.Input;
import no.hendelse.platform.WarningQueries;

/** Puts each {@link Concern} in words, with what an operator can do about it. */
@ApplicationScoped
class PaymentWarnings implements WarningKinds {

    private static final String CONCERNED = """
            select p.booking_id::text as search, c.since, p.id from payments.concerns c join payments.payments p on p.id = c.payment_id
            where c.concern = '%s' and c.since <= %s""";

    /** Not {@code now()}, since a node's clock may be ahead of the database's. */
    private static final String AT_ONCE = "now() + interval '1 day'";

    @Inject
    WarningQueries queries;

    @Inject
    PaymentTable table;

    @Inject
    PaymentRemedies remedies;

    /** What follows "The booking 7", and the buttons. */
    record Advice(String text, List<Warnings.Remedy> remedies) {}

    @Override
    public List<Kind> kinds() {
        return Stream.of(Concern.values())
                .map(concern -> queries.kind(
                        Input.lowerCase(concern).replace('_', '-'),
                        title(concern),
                        CONCERNED.formatted(
                                concern, concern == Concern.SLOW_REFUND ? WarningQueries.overdue() : AT_ONCE),
                        row -> {
                            Advice advice = advise(
                                    concern,
                                    table.find(UUID.fromString(row.text("id"))).orElseThrow());
                            return row.warning("The booking " + row.text("search") + advice.text(), advice.remedies());
                        }))
                .toList();
    }

    private static String title(Concern concern) {
        return switch (concern) {
            case DISPUTED -> "Disputes that are not decided";
            case OWED -> "Bookers who are still owed money";
            case NOT_THE_PRICE -> "Payments that pay no booking";
            case SLOW_REFUND -> "Refunds that are slow";
            case OVERPAID -> "Bookers who may have got too much back";
            case REFUSED -> "Payments that were refused";
        };
    }

    Advice advise(Concern concern, Payment payment) {
        return switch (concern) {
            case DISPUTED ->
                new Advice(
                        payment.disputes().undecided().stream()
                                .map(PaymentWarnings::undecided)
                                .collect(Collectors.joining(" It also")),
                        List.of(remedies.askAgain(payment)));
            case OWED -> owed(payment);
            case NOT_THE_PRICE -> notThePrice(payment);
            case SLOW_REFUND ->
                new Advice(
                        " has a refund of " + payment.money(payment.refunds().underWay()) + " that "
                                + payment.provider().id() + " has not paid yet. Its job may be stuck,"
                                + " or your balance there may be too low, which the provider's dashboard shows.",
                        List.of(remedies.askAgain(payment)));
            case OVERPAID ->
                new Advice(
                        "'s booker may have got "
                                + payment.money(payment.refunds().excess()) + " back twice, from the bank and through "
                                + payment.provider().id()
                                + ". If so, ask the booker for it, and book what comes back as a correction.",
                        List.of(remedies.dismiss(payment, concern)));
            case REFUSED ->
                new Advice(
                        " had its payment refused, and the booker can start another. "
                                + payment.intent().refusal().orElse(""),
                        List.of(remedies.dismiss(payment, concern)));
        };
    }

    private static String undecided(Dispute dispute) {
        return (dispute.state() == Dispute.State.OPEN
                        ? " has a dispute that has taken " + dispute.amount() + " back"
                        : " has an inquiry about " + dispute.amount() + ", which may become a dispute")
                + ". Answer " + dispute.providerId() + " in Stripe's dashboard"
                + dispute.respondBy()
                        .map(time -> " by " + time.toString().replace("T", " ").replace("Z", " UTC"))
                        .orElse("")
                + ", if nobody has.";
    }

    private Advice owed(Payment payment) {
        Money owed = payment.money(payment.refunds().owed());
        List<Warnings.Remedy> offered = new ArrayList<>(
                List.of(remedies.refund(payment, owed, "Refund again"), remedies.paidFromBank(payment, owed)));
        if (!payment.intent().isBookingCancelled()) {
            offered.add(remedies.waive(payment, owed));
        }
        return new Advice(
                (payment.intent().isBookingCancelled() ? " is cancelled, and its" : "'s") + " booker is still owed "
                        + owed + ", which is kept out of payouts." + lastFailure(payment) + doubt(payment),
                offered);
    }

    private static String doubt(Payment payment) {
        if (payment.intent().isBookingCancelled()) {
            return "";
        }
        long withheld = payment.disputes().withheld();
        return (payment.refunds().mayHaveBeenReplaced()
                        ? " Another refund at the provider may have replaced it, so look in the dashboard first."
                        : "")
                + (withheld == 0
                        ? ""
                        : " A chargeback has taken " + payment.money(withheld) + ", which may be the same money.");
    }

    private Advice notThePrice(Payment payment) {
        String text = payment.state() == PaymentState.MISMATCHED
                ? " costs " + payment.asked() + ", but " + payment.captured() + " was paid."
                : " of " + payment.tenantId() + " was paid " + payment.captured() + " on "
                        + payment.intentId().orElseThrow()
                        + ", and no payment here was waiting for that. The money is in suspense.";
        Money left = payment.money(payment.refunds().refundable());
        if (payment.disputes().hasOpenChargeback()) {
            return new Advice(text + " It cannot be refunded until its chargeback is decided.", List.of());
        }
        if (left.minor() == 0) {
            return new Advice(text + " A refund is on its way.", List.of());
        }
        List<Warnings.Remedy> offered = new ArrayList<>(
                List.of(remedies.refund(payment, left, "Refund"), remedies.paidFromBank(payment, left)));
        if (payment.state() == PaymentState.MISMATCHED) {
            return new Advice(text + " Refund it, and this warning goes." + lastFailure(payment), offered);
        }
        offered.add(remedies.dismiss(payment, Concern.NOT_THE_PRICE));
        return new Advice(
                text + " Refund it, or give it to the tenant with a correction if the booker has had the slot."
                        + lastFailure(payment),
                offered);
    }

    private static String lastFailure(Payment payment) {
        return payment.refunds()
                .lastFailure()
                .map(why -> why.equals(Refund.DISCARDED)
                        ? " An operator discarded the job of its last refund."
                        : " Its last refund failed: " + why + ".")
                .orElse("");
    }
}
