package no.hendelse.booking;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import no.hendelse.catalog.Limits;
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

    static BookingRequest read(JsonBody body) {
        BookingRequest request = new BookingRequest(
                body.text("tenantId"),
                body.text("resourceId"),
                Input.email("email", body.text("email")),
                Input.instant("start", body.text("start")),
                Input.instant("end", body.text("end")),
                new Money(body.wholeNumber("amount"), Input.currency("currency", body.text("currency"))),
                Input.choice("provider", body.text("provider"), Provider.class));
        try {
            Limits.amount("amount", request.price().minor(), 1);
            Limits.period("", request.start(), request.end());
        } catch (IllegalArgumentException e) {
            throw Problem.badRequest(requireNonNull(e.getMessage()));
        }
        return request;
    }
}
