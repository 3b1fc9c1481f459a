package no.hendelse.catalog;

import no.hendelse.bus.EventTopic;
import no.hendelse.bus.Key;
import no.hendelse.bus.Tenant;
import no.hendelse.bus.Validated;

@EventTopic(
        name = "resource.published",
        producer = "resources",
        external = true,
        description = "A venue or an event went on the marketplace")
public record ResourcePublished(
        @Key String resourceId, @Tenant String tenantId, String title) implements Validated {

    @Override
    public void validate() {
        Limits.requiredText("data/title", title);
    }
}
