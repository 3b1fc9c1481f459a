package no.hendelse.booking;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Instant;
import no.hendelse.catalog.Address;
import no.hendelse.catalog.Billing;
import no.hendelse.catalog.Buyer;
import no.hendelse.catalog.Limits;
import no.hendelse.catalog.Money;
import no.hendelse.catalog.Provider;
import no.hendelse.http.Input;
import no.hendelse.http.JsonBody;
import no.hendelse.http.Problem;
import org.jspecify.annotations.Nullable;

/** What a booker asks for. Null is left out of its JSON, which stored idempotency keys have a digest of. */
@JsonInclude(JsonInclude.Include.NON_NULL)
record BookingRequest(
        String tenantId,
        String resourceId,
        String email,
        Instant start,
        Instant end,
        Money price,
        Provider provider,
        @Nullable Billing billing) {
    static final String[] FIELDS = {
        "tenantId", "resourceId", "email", "start", "end", "amount", "currency", "provider", "buyer", "vat"
    };

    static BookingRequest read(JsonBody body) {
        BookingRequest request = new BookingRequest(
                body.text("tenantId"),
                body.text("resourceId"),
                Input.email("email", body.text("email")),
                Input.instant("start", body.text("start")),
                Input.instant("end", body.text("end")),
                new Money(body.wholeNumber("amount"), Input.currency("currency", body.text("currency"))),
                provider(body),
                billing(body));
        try {
            Limits.amount("amount", request.price().minor(), 1);
            Limits.period("", request.start(), request.end());
        } catch (IllegalArgumentException e) {
            throw Problem.badRequest(requireNonNull(e.getMessage()));
        }
        return request;
    }

    private static Provider provider(JsonBody body) {
        return Input.choice("provider", body.text("provider"), Provider.class);
    }

    private static @Nullable Billing billing(JsonBody body) {
        if (provider(body) != Provider.INVOICE) {
            if (body.has("buyer") || body.has("vat")) {
                throw Problem.badRequest("buyer and vat are only for the provider invoice");
            }
            return null;
        }
        JsonBody buyer = body.object("buyer", "name", "organisationNumber", "reference", "address");
        Billing typed = new Billing(
                new Buyer(
                        buyer.text("name"),
                        buyer.digits("organisationNumber"),
                        buyer.digits("reference"),
                        buyer.has("address") ? address(buyer.object("address", "street", "postalCode", "city")) : null),
                body.digits("vat"));
        return Input.checked(() -> typed.checked("", '.'));
    }

    private static Address address(JsonBody address) {
        return new Address(address.text("street"), address.digits("postalCode"), address.text("city"));
    }
}
