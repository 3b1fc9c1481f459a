package no.hendelse.payments;

import com.stripe.exception.AuthenticationException;
import com.stripe.exception.StripeException;
import com.stripe.param.BalanceTransactionListParams;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import no.hendelse.bus.Environment;
import no.hendelse.bus.support.Json;
import no.hendelse.catalog.Money;
import no.hendelse.catalog.Provider;
import no.hendelse.webhooks.WebhookRequest;
import tools.jackson.databind.JsonNode;

/** Stripe's balance transactions. They are listed newest first, so a reading goes back to where the last one began. */
@ApplicationScoped
class StripeBalance implements BalanceReport {

    /** A transaction may appear in the list well after later ones have, since Stripe makes it in the background. */
    private static final Duration OVERLAP = Duration.ofDays(1);

    /** The types whose money a payment books. A dispute's is an adjustment. */
    private static final Set<String> OF_PAYMENTS = Set.of(
            "charge", "payment", "payment_failure_refund", "refund", "payment_refund", "refund_failure", "adjustment");

    @Inject
    StripeAccounts accounts;

    @Inject
    StripeEvents events;

    /**
     * How far the readings have come. The times are Stripe's, in seconds.
     *
     * @param from how far back this reading goes
     * @param newest the latest transaction so far
     * @param after the last transaction of this reading's last page, or empty
     */
    private record Cursor(long from, long newest, String after) {}

    @Override
    public Page read(String stored, Instant since) throws Denied, IOException {
        Cursor cursor = stored.isEmpty() ? new Cursor(0, 0, "") : Json.MAPPER.readValue(stored, Cursor.class);
        JsonNode page = list(Math.max(cursor.from(), since.getEpochSecond()), cursor.after());
        List<BalanceLine> lines = new ArrayList<>(
                page.path("data").valueStream().map(StripeBalance::line).toList());
        // Oldest first, so that a payment which a restore has lost is known by the time of its refund.
        Collections.reverse(lines);
        long newest =
                lines.stream().mapToLong(line -> line.at().getEpochSecond()).reduce(cursor.newest(), Math::max);
        boolean hasMore = page.path("has_more").asBoolean(false) && !lines.isEmpty();
        Cursor next = hasMore
                ? new Cursor(cursor.from(), newest, lines.get(0).id())
                : new Cursor(newest - OVERLAP.toSeconds(), newest, "");
        return new Page(lines, Json.MAPPER.writeValueAsString(next), hasMore);
    }

    private JsonNode list(long from, String after) throws Denied, IOException {
        BalanceTransactionListParams.Builder list = BalanceTransactionListParams.builder()
                .setLimit(100L)
                .setStartingAfter(after.isEmpty() ? null : after)
                .addExpand("data.source");
        if (from > 0) {
            list.setCreated(
                    BalanceTransactionListParams.Created.builder().setGte(from).build());
        }
        try {
            // As it came, since stripe-java's model drops a source of a kind that it does not know.
            return Json.MAPPER.readTree(accounts.client(Environment.current())
                    .v1()
                    .balanceTransactions()
                    .list(list.build())
                    .getLastResponse()
                    .body());
        } catch (AuthenticationException e) {
            throw new Denied(
                    "Let the key read the balance and its transactions' sources. Stripe answered: " + e.getMessage());
        } catch (StripeException e) {
            throw new IOException(e);
        }
    }

    private static BalanceLine line(JsonNode transaction) {
        String id = transaction.required("id").asString();
        String currency = transaction.required("currency").asString();
        Money amount = StripeAmounts.fromStripe(transaction.required("amount").asLong(), currency);
        JsonNode source = transaction.path("source");
        BalanceLine.Kind kind = kind(transaction, source);
        boolean converted = kind == BalanceLine.Kind.PAYMENT
                && !source.path("currency").asString(currency).equalsIgnoreCase(currency);
        Money original = converted ? original(source, amount.minor() > 0) : amount.abs();
        return new BalanceLine(
                Provider.STRIPE,
                id,
                kind,
                transaction.path("type").asString(""),
                Instant.ofEpochSecond(transaction.required("created").asLong()),
                amount,
                StripeAmounts.fromStripe(transaction.path("fee").asLong(0), currency),
                kind == BalanceLine.Kind.OTHER
                        ? id
                        : WebhookRequest.key(source, "/payment_intent").orElse(id),
                amount.minor() < 0 ? original.negated() : original,
                source);
    }

    private static BalanceLine.Kind kind(JsonNode transaction, JsonNode source) {
        String type = transaction.path("type").asString("");
        return switch (type) {
            case "payout", "payout_cancel", "payout_failure", "topup", "topup_reversal" -> BalanceLine.Kind.SETTLEMENT;
            case "stripe_fee", "stripe_fx_fee", "tax_fee" -> BalanceLine.Kind.FEE;
            case "advance", "advance_funding", "payout_minimum_balance_hold", "payout_minimum_balance_release" ->
                BalanceLine.Kind.INTERNAL;
            default -> {
                if (transaction.path("reporting_category").asString("").equals("fee")) {
                    yield BalanceLine.Kind.FEE;
                }
                yield OF_PAYMENTS.contains(type)
                                && WebhookRequest.key(source, "/payment_intent").isPresent()
                        ? BalanceLine.Kind.PAYMENT
                        : BalanceLine.Kind.OTHER;
            }
        };
    }

    /** In the booker's currency. A dispute may come back in part. */
    private static Money original(JsonNode source, boolean comesIn) {
        Money whole = StripeReports.money(source, "amount");
        return comesIn && source.path("object").asString("").equals("dispute")
                ? new Money(StripeReports.dispute(source, "").returned(), whole.currency())
                : whole;
    }

    /** The source is the charge, the refund or the dispute as it is now, so it stands in for a webhook that was missed. */
    @Override
    public boolean apply(BalanceLine line) {
        JsonNode source = line.source();
        return switch (source.path("object").asString("")) {
            case "charge" ->
                source.path("status").asString("").equals("succeeded")
                        ? events.captured(
                                line.subject(), source, StripeReports.money(source, "amount_captured"), line.at())
                        : events.report(line.subject(), payment -> {});
            case "refund" -> events.report(line.subject(), payment -> StripeReports.applyRefund(source, payment));
            case "dispute" ->
                events.report(line.subject(), payment -> payment.disputes().report(StripeReports.dispute(source, "")));
            default -> false;
        };
    }
}
