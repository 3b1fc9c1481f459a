package no.hendelse.bus.internal.runtime;

import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.event.Event;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import java.util.List;
import java.util.ResourceBundle;
import java.util.Set;
import java.util.stream.Collectors;
import no.hendelse.bus.DeadLetter;
import no.hendelse.bus.Environment;
import no.hendelse.bus.internal.catalog.Catalog;
import no.hendelse.bus.internal.delivery.PersistenceContexts;
import no.hendelse.bus.internal.delivery.RequestScope;
import no.hendelse.bus.internal.outbox.Outbox;
import no.hendelse.bus.internal.telemetry.Tracing;
import no.hendelse.bus.support.DataSources;
import no.hendelse.bus.support.Setting;

/** What the engines need from the application around them. */
@Dependent
class Host {
    @Inject
    Catalog catalog;

    @Inject
    Outbox outbox;

    @Inject
    RequestScope requestScope;

    @Inject
    PersistenceContexts persistence;

    @Inject
    Tracing tracing;

    @Inject
    Event<DeadLetter> deadLetters;

    @Inject
    Instance<AddOn> addOnBeans;

    /** Refuses a setting that is meant for an add-on which the WAR lacks, since that setting would silently do nothing. */
    void configureAddOns() {
        Set<String> read =
                addOnBeans.stream().flatMap(addOn -> addOn.configure().stream()).collect(Collectors.toSet());
        ResourceBundle cures = ResourceBundle.getBundle("hendelse.add-ons");
        for (String name : cures.keySet()) {
            for (Environment environment : DataSources.environments()) {
                Setting setting = Setting.of(environment, name);
                if (!read.contains(name) && setting.find().isPresent()) {
                    throw setting.invalid("is set, and the WAR has nothing that reads it. " + cures.getString(name));
                }
            }
        }
    }

    List<AddOn> addOns() {
        return addOnBeans.stream().toList();
    }

    void tell(DeadLetter letter) {
        requestScope.call(() -> {
            deadLetters.fire(letter);
            return true;
        });
    }
}
