package no.hendelse.catalog;

import java.time.Instant;
import java.util.List;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Key;
import no.hendelse.bus.Personal;
import no.hendelse.bus.Tenant;
import no.hendelse.bus.Validated;

@EventTopic(
        name = "season.allocation.computed",
        producer = "seasons",
        external = true,
        description = "Season rentals were allotted")
public record SeasonAllocationComputed(
        @Key String seasonId, @Tenant String tenantId, List<Slot> slots) implements Validated {

    /** One time that a club gets. The address is its contact's. */
    public record Slot(String resourceId, @Personal String email, Instant start, Instant end) {
        public Slot {
            if (!end.isAfter(start)) {
                throw new IllegalArgumentException("end must be after start");
            }
        }
    }

    @Override
    public void validate() {
        for (int i = 0; i < slots.size(); i++) {
            Limits.period(
                    "data/slots/" + i + "/", slots.get(i).start(), slots.get(i).end());
        }
    }
}
