package no.hendelse.payments;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import no.hendelse.platform.Listings;
import no.hendelse.platform.PersonalData;

/** A payment names no person, so it only loses the means to pay it, which open the provider's record of them. */
@ApplicationScoped
class PaymentsData implements PersonalData {
    @Inject
    Listings listings;

    @Inject
    Payments payments;

    @Override
    public String name() {
        return "payments";
    }

    @Override
    public Object export(Subject subject) {
        return listings.ofBookings(Payment.class, subject.bookingIds()).stream()
                .map(payment -> payment.view(false))
                .toList();
    }

    @Override
    public void erase(Subject subject) {
        subject.bookingIds()
                .forEach(booking -> payments.idOfBooking(booking)
                        .ifPresent(id -> payments.change(id, payment -> payment.offer(null, null))));
    }
}
