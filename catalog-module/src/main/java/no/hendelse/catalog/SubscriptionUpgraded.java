package no.hendelse.catalog;

import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Key;
import no.hendelse.bus.Personal;
import no.hendelse.bus.Tenant;
import no.hendelse.bus.Validated;
import org.jspecify.annotations.Nullable;

/**
 * A tenant's new plan.
 *
 * @param price for a month
 * @param contactEmail where the tenant's notifications go from now on
 */
@EventTopic(
        name = "subscription.upgraded",
        producer = "subscriptions",
        external = true,
        description = "A tenant moved to a higher plan")
public record SubscriptionUpgraded(
        @Key @Tenant String tenantId,
        String plan,
        Money price,
        @Personal @Nullable String contactEmail) implements Validated {

    @Override
    public void validate() {
        Limits.requiredText("data/plan", plan);
        Limits.amount("data/price/minor", price.minor(), 0);
    }
}
