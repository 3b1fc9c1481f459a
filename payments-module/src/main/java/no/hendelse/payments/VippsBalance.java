package no.hendelse.payments;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.io.IOException;
import java.net.URLEncoder;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import no.hendelse.bus.Environment;
import no.hendelse.bus.PermanentFailure;
import no.hendelse.bus.support.Json;
import no.hendelse.catalog.Money;
import no.hendelse.catalog.Provider;
import no.hendelse.http.Input;
import no.hendelse.platform.BooksZone;
import no.hendelse.webhooks.WebhookRequest;
import tools.jackson.databind.JsonNode;

/** The feed of funds in Vipps's Report API, for the ledger that our sales unit is settled through. It is oldest first. */
@ApplicationScoped
class VippsBalance implements BalanceReport {

    /** Vipps writes an offset with or without a colon. */
    private static final DateTimeFormatter TIME = new DateTimeFormatterBuilder()
            .append(DateTimeFormatter.ISO_LOCAL_DATE_TIME)
            .appendPattern("[XXX][XX]")
            .toFormatter(Locale.ROOT);

    @Inject
    VippsClient vipps;

    @Inject
    Payments payments;

    /** Vipps's own cursor holds only for its ledger. */
    private record Cursor(String ledger, String position) {}

    @Override
    public Page read(String stored, Instant since) throws Denied, IOException, InterruptedException {
        if (!VippsAccount.hasReports(Environment.current())) {
            return new Page(List.of(), stored, false);
        }
        JsonNode ledger = ledger();
        String id = ledger.required("ledgerId").asString();
        Cursor cursor = stored.isEmpty() ? new Cursor(id, "") : Json.MAPPER.readValue(stored, Cursor.class);
        String position = cursor.ledger().equals(id) ? cursor.position() : "";
        JsonNode page = get("/report/v2/ledgers/" + URLEncoder.encode(id, UTF_8) + "/funds/feed"
                + (position.isEmpty() ? "" : "?cursor=" + URLEncoder.encode(position, UTF_8)));
        String next = Optional.of(page.path("cursor").asString(""))
                .filter(given -> !given.isEmpty())
                .orElse(position);
        return new Page(
                page.path("items")
                        .valueStream()
                        .map(item -> line(item, ledger.path("currency").asString("")))
                        .toList(),
                Json.MAPPER.writeValueAsString(new Cursor(id, next)),
                !page.path("tryLater").asBoolean(false) && !next.equals(position));
    }

    private JsonNode ledger() throws Denied, IOException, InterruptedException {
        String handle =
                "api:" + VippsAccount.setting(Environment.current(), "msn").require();
        return get("/settlement/v1/ledgers?settlesForRecipientHandles=" + URLEncoder.encode(handle, UTF_8))
                .path("items")
                .valueStream()
                .findFirst()
                .orElseThrow(() -> new Denied("Vipps shows these keys no ledger for " + handle));
    }

    @SuppressWarnings("UnusedException") // The message is all that it has.
    private JsonNode get(String path) throws Denied, IOException, InterruptedException {
        try {
            return vipps.report(path);
        } catch (VippsClient.Denied | PermanentFailure refusal) {
            throw new Denied("Ask Vipps to let these keys use the Report API. " + refusal.getMessage());
        }
    }

    private static BalanceLine line(JsonNode item, String ledgersCurrency) {
        String type = item.required("entryType").asString();
        String time = item.required("time").asString();
        Money amount = new Money(
                item.required("amount").asLong(), item.path("currency").asString(ledgersCurrency));
        // A dispute has its capture's pspReference, and can come more than once.
        String id = String.join(
                ":",
                type,
                item.path("pspReference").asString(""),
                time,
                item.path("balanceAfter").asString(""));
        BalanceLine.Kind kind = switch (type) {
            case "capture", "refund", "retained-disputed-capture", "returned-disputed-capture" ->
                BalanceLine.Kind.PAYMENT;
            case "fees-retained" -> BalanceLine.Kind.FEE;
            case "payout-scheduled", "scheduled-for-payout", "payout-aborted", "top-up" -> BalanceLine.Kind.SETTLEMENT;
            default -> BalanceLine.Kind.OTHER;
        };
        return new BalanceLine(
                Provider.VIPPS,
                id,
                kind,
                type,
                withinItsDay(OffsetDateTime.parse(time, TIME).toInstant(), item),
                amount,
                new Money(0, amount.currency()),
                kind == BalanceLine.Kind.PAYMENT
                        ? WebhookRequest.key(item, "/reference").orElse(id)
                        : id,
                amount,
                item);
    }

    /** A day's fees and its payout have the time of the midnight that ends it. */
    private static Instant withinItsDay(Instant time, JsonNode item) {
        return item.path("ledgerDate")
                .stringValueOpt()
                .map(day -> BooksZone.endOf(LocalDate.parse(day)).minusSeconds(1))
                .filter(time::isAfter)
                .orElse(time);
    }

    @Override
    public boolean apply(BalanceLine line) {
        AtomicBoolean fits = new AtomicBoolean();
        Input.uuid(line.subject())
                .ifPresent(id -> payments.report(Provider.VIPPS, id, payment -> fits.set(apply(line, payment))));
        return fits.get();
    }

    /** The lines are summed apart from the callbacks, since nothing promises that the two name an operation alike. */
    private static boolean apply(BalanceLine line, Payment payment) {
        Money amount = line.amount().abs();
        boolean comesIn = line.type().equals("capture") || line.type().startsWith("returned");
        if (amount.minor() == 0 || comesIn != (line.amount().minor() > 0)) {
            return false;
        }
        payment.intent().attach(payment.id().toString());
        switch (line.type()) {
            case "capture" ->
                payment.operations()
                        .add("REPORTED_CAPTURE", line.id(), amount.minor())
                        .ifPresent(total -> payment.reachCaptured(new Money(total, amount.currency())));
            case "refund" ->
                payment.operations()
                        .add("REPORTED_REFUND", line.id(), amount.minor())
                        .ifPresent(total -> payment.refunds().reachTotal(total));
            case "retained-disputed-capture" -> payment.disputes().withhold(amount);
            default -> {
                return payment.disputes().giveBack(amount.minor());
            }
        }
        return true;
    }
}
