package no.hendelse.catalog;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Key;
import no.hendelse.bus.Personal;
import no.hendelse.bus.Tenant;
import no.hendelse.bus.Validated;
import org.jspecify.annotations.Nullable;

@EventTopic(
        name = "season.allocation.computed",
        producer = "seasons",
        external = true,
        description = "Season rentals were allotted")
public record SeasonAllocationComputed(
        @Key String seasonId, @Tenant String tenantId, List<Slot> slots) implements Validated {

    /** One time that a club gets. The address is its contact's. A slot that is to be invoiced has a price, a buyer and a VAT treatment. */
    public record Slot(
            String resourceId,
            @Personal String email,
            Instant start,
            Instant end,
            @Nullable Money price,
            @Nullable Buyer buyer,
            @Nullable String vat) {
        public Slot {
            if (!end.isAfter(start)) {
                throw new IllegalArgumentException("end must be after start");
            }
        }

        /** Empty for a slot that is not invoiced. Throws {@link IllegalArgumentException}, with the prefix before the field's name. */
        public Optional<Billing> billing(String prefix) {
            if (price == null && buyer == null && vat == null) {
                return Optional.empty();
            }
            if (price == null || buyer == null || vat == null) {
                throw new IllegalArgumentException(prefix + (price == null ? "price" : buyer == null ? "buyer" : "vat")
                        + " is missing. A slot that is to be invoiced needs price, buyer and vat");
            }
            Limits.amount(prefix + "price/minor", price.minor(), 1);
            if (!price.currency().equals(Billing.CURRENCY)) {
                throw new IllegalArgumentException(prefix + "price/currency must be " + Billing.CURRENCY);
            }
            return Optional.of(new Billing(buyer, vat).checked(prefix, '/'));
        }
    }

    @Override
    public void validate() {
        for (int i = 0; i < slots.size(); i++) {
            String prefix = "data/slots/" + i + "/";
            Limits.period(prefix, slots.get(i).start(), slots.get(i).end());
            slots.get(i).billing(prefix);
        }
    }
}
