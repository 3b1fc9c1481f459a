package no.hendelse.payments;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;
import no.hendelse.bus.PermanentFailure;
import no.hendelse.catalog.Money;
import no.hendelse.webhooks.WebhookRequest;
import tools.jackson.databind.JsonNode;

/**
 * What Vipps's callbacks and answers say of a payment. Callbacks name single operations and answers name totals, and
 * nothing says for certain which operations a total has in it. Both only ever rise, so each rise is what is booked.
 */
final class VippsReports {
    private VippsReports() {}

    /** Returns false if a new operation did not raise its total in full, so that only Vipps can say whether that had it already. */
    static boolean applyCallback(String name, JsonNode body, Payment payment) {
        payment.intent().attach(payment.id().toString());
        switch (name) {
            case "AUTHORIZED" -> payment.intent().authorize(money(body.path("amount"), payment.id()));
            case "ABORTED", "EXPIRED", "TERMINATED", "CANCELLED" ->
                payment.intent().end(name.toLowerCase(Locale.ROOT));
            case "CAPTURED", "REFUNDED" -> {
                Money amount = money(body.path("amount"), payment.id());
                OptionalLong sum = payment.operations()
                        .add(name, WebhookRequest.key(body, "/pspReference").orElse(""), amount.minor());
                if (sum.isPresent()) {
                    long rise = name.equals("CAPTURED")
                            ? payment.reachCaptured(new Money(sum.getAsLong(), amount.currency()))
                            : payment.refunds().reachTotal(sum.getAsLong());
                    return rise == amount.minor()
                            || (name.equals("CAPTURED") && payment.state() == PaymentState.CAPTURED);
                }
            }
            default -> {}
        }
        return true;
    }

    /** For the payment as it is now. Its state stays {@code AUTHORIZED} whatever happens afterwards. */
    static void applyPayment(JsonNode answer, Payment payment) {
        JsonNode totals = answer.path("aggregate");
        total(totals, "capturedAmount", payment).ifPresent(payment::reachCaptured);
        total(totals, "refundedAmount", payment)
                .ifPresent(total -> payment.refunds().reachTotal(total.minor()));
        String state = answer.path("state").asString("");
        if (total(totals, "cancelledAmount", payment).isPresent()) {
            payment.intent().end("cancelled");
        } else if (List.of("ABORTED", "EXPIRED", "TERMINATED").contains(state)) {
            payment.intent().end(state.toLowerCase(Locale.ROOT));
        } else {
            total(totals, "authorizedAmount", payment).ifPresent(payment.intent()::authorize);
        }
    }

    private static Optional<Money> total(JsonNode totals, String name, Payment payment) {
        return Optional.of(totals.path(name))
                .filter(total -> total.path("value").asLong(0) != 0)
                .map(total -> money(total, payment.id()));
    }

    static Money money(JsonNode amount, UUID reference) {
        String of = "Vipps reports on " + reference + ", but its ";
        long minor = ProviderCalls.minor(amount.path("value"), of + "amount");
        String currency = amount.path("currency").asString("");
        try {
            return new Money(minor, currency.toUpperCase(Locale.ROOT));
        } catch (IllegalArgumentException e) {
            throw new PermanentFailure(of + "currency '" + currency + "' is unknown", e);
        }
    }
}
