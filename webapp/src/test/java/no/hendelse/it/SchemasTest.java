package no.hendelse.it;

import java.util.List;
import no.hendelse.bus.EventTopic;
import no.hendelse.bus.testkit.EventSchemas;
import no.hendelse.it.support.Checkout;
import org.junit.jupiter.api.Test;

class SchemasTest {
    /** Over the WAR's classes, so that a module's own jobs count and the topics of tests do not. */
    @Test
    void noRecordHasChangedInAWayThatBreaksStoredEvents() {
        List<Class<?>> topics = ArchitectureTest.CODE.stream()
                .filter(type -> type.isAnnotatedWith(EventTopic.class))
                .<Class<?>>map(type -> type.reflect())
                .toList();

        EventSchemas.check(Checkout.ROOT.resolve("catalog-module/schemas"), topics);
    }
}
