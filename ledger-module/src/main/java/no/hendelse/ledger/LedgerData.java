package no.hendelse.ledger;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import no.hendelse.platform.Listings;
import no.hendelse.platform.PersonalData;

/** The books name no person, and the law keeps them as they are. */
@ApplicationScoped
class LedgerData implements PersonalData {
    @Inject
    Listings listings;

    @Override
    public String name() {
        return "ledger";
    }

    @Override
    public Object export(Subject subject) {
        return listings.ofBookings(LedgerEntry.class, subject.bookingIds(), LedgerEntry::view);
    }

    @Override
    public void erase(Subject subject) {}
}
