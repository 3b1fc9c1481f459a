package no.hendelse.booking;

import java.time.Instant;
import java.util.Locale;
import no.hendelse.catalog.Money;
import no.hendelse.catalog.Provider;
import no.hendelse.http.Input;
import no.hendelse.http.JsonBody;
import no.hendelse.http.Problem;

/** What a booker asks for. */
record BookingRequest(
        String tenantId, String resourceId, String email, Instant start, Instant end, Money price, Provider provider) {
    static final String[] FIELDS = {"tenantId", "resourceId", "email", "start", "end", "amount", "currency", "provider"
    };

    /** The most that a card payment can be. It also keeps the ledger's sums far from overflowing. */
    private static final long MAX_AMOUNT = 999_999_999_999L;

    static BookingRequest read(JsonBody body) {
        BookingRequest request = new BookingRequest(
                body.text("tenantId"),
                body.text("resourceId"),
                Input.email("email", body.text("email")),
                Input.instant("start", body.text("start")),
                Input.instant("end", body.text("end")),
                price(body),
                Input.choice("provider", body.text("provider"), Provider.class));

        if (!request.end().isAfter(request.start())) {
            throw Problem.badRequest("end must be after start");
        }
        return request;
    }

    private static Money price(JsonBody body) {
        long amount = body.wholeNumber("amount");
        if (amount < 1 || amount > MAX_AMOUNT) {
            throw Problem.badRequest("amount must be between 1 and " + MAX_AMOUNT + ", in the currency's minor unit");
        }
        String currency = body.text("currency");
        try {
            return new Money(amount, currency.toUpperCase(Locale.ROOT));
        } catch (IllegalArgumentException e) {
            throw Problem.badRequest("currency must be an ISO 4217 code such as NOK, not '" + currency + "'");
        }
    }
}
