package no.hendelse.booking;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.List;
import java.util.UUID;
import no.hendelse.bus.operations.WarningKinds;
import no.hendelse.bus.operations.Warnings;
import no.hendelse.catalog.Money;
import no.hendelse.http.Problem;
import no.hendelse.platform.WarningQueries;

/** Tells operators of bookings that hold a slot which nobody has paid for. */
@ApplicationScoped
class BookingWarnings implements WarningKinds {

    private static final String BOOKINGS =
            "select id::text as search, %s as since, tenant_id, resource_id, amount, currency from booking.bookings where %s";

    @Inject
    WarningQueries queries;

    @Inject
    Bookings bookings;

    @Override
    public List<Kind> kinds() {
        return List.of(
                queries.kind(
                        "charged-back",
                        "Bookings that keep their slot after a lost chargeback",
                        BOOKINGS.formatted(
                                "charged_back_at",
                                "state = 'PAID' and charged_back_at is not null and ends_at > now()"),
                        row -> warning(row, Booking.State.PAID, "has lost a chargeback")),
                queries.kind(
                        "unpaid",
                        "Approved bookings that stay unpaid",
                        BOOKINGS.formatted(
                                "unpaid_since", "state = 'APPROVED' and unpaid_since < " + WarningQueries.overdue()),
                        row -> warning(
                                row,
                                Booking.State.APPROVED,
                                "is approved, but its " + new Money(row.number("amount"), row.text("currency"))
                                        + " is not paid")));
    }

    private Warnings.Warning warning(WarningQueries.Row row, Booking.State state, String trouble) {
        UUID id = UUID.fromString(row.text("search"));
        return row.warning(
                "The booking " + id + " " + trouble + ", and it still holds " + row.text("resource_id") + " of "
                        + row.text("tenant_id") + ".",
                new Warnings.Remedy(
                        "cancel-" + id,
                        "Cancel the booking",
                        "cancel the booking " + id + ", free its slot, and refund whatever is left of its payment",
                        reason -> bookings.decide(id, booking -> {
                            if (booking.state() != state) {
                                throw Problem.conflict("The booking has changed since the preview");
                            }
                            return booking.cancel();
                        })),
                new Warnings.Remedy(
                        "keep-" + id,
                        "Keep it",
                        "let the booking " + id + " keep its slot, with no more warning",
                        reason -> bookings.lock(id).keep()));
    }
}
