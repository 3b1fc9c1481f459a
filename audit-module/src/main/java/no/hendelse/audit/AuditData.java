package no.hendelse.audit;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import no.hendelse.bus.support.Json;
import no.hendelse.platform.Listings;
import no.hendelse.platform.PersonalData;

/** The trail names no person, and cannot be changed. */
@ApplicationScoped
class AuditData implements PersonalData {

    @Inject
    Listings listings;

    @Override
    public String name() {
        return "audit";
    }

    @Override
    public Object export(Subject subject) {
        List<AuditRecord.View> ofUsers = listings.all(
                AuditRecord.class,
                "topic like 'user.%' and key = any (array(select json_array_elements_text(?1::json)))",
                Json.MAPPER.writeValueAsString(subject.ids(Subject.USER)),
                AuditRecord::view);
        return Stream.concat(
                        ofUsers.stream(),
                        listings.ofBookings(AuditRecord.class, subject.bookingIds(), AuditRecord::view).stream())
                .sorted(Comparator.comparing(AuditRecord.View::occurredAt))
                .toList();
    }

    @Override
    public void erase(Subject subject) {}
}
