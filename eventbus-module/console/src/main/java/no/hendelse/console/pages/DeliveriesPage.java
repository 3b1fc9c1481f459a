package no.hendelse.console.pages;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import java.util.stream.Stream;
import no.hendelse.bus.internal.admin.Causes;
import no.hendelse.bus.internal.admin.Deliveries;
import no.hendelse.bus.internal.admin.DeliveryFilter;
import no.hendelse.bus.internal.admin.DeliveryState;
import no.hendelse.bus.internal.admin.DeliveryStatus;
import no.hendelse.bus.internal.admin.FailedDeliveries;
import no.hendelse.bus.operations.Page;
import no.hendelse.bus.operations.Window;
import no.hendelse.console.Filters;
import org.jspecify.annotations.Nullable;

/** The deliveries behind a count. Unsettled deliveries come oldest first, since a subscriber is stuck on its oldest. */
@Named("hendelseDeliveries")
@RequestScoped
public class DeliveriesPage extends ConsolePage<DeliveriesPage.View> {
    private static final int SIZE = 50;
    private static final int GROUPS = 20;

    @Inject
    Deliveries deliveries;

    @Inject
    FailedDeliveries deadLetters;

    /** The causes are there when the page lists failing deliveries. */
    public record View(
            Page<DeliveryStatus> deliveries, @Nullable Causes causes) {}

    @Override
    View load() {
        Filters filters = Parameters.filters();
        DeliveryFilter filter = filters.deliveries();
        DeliveryState state = filter.state();
        return new View(
                deliveries.list(filter, new Window(SIZE, filters.text("cursor"), state == null || state.isSettled())),
                state == DeliveryState.FAILING ? deadLetters.summaryOfFailing(filter.ofFailures(), GROUPS) : null);
    }

    public List<String> getStates() {
        return Stream.of(DeliveryState.values()).map(DeliveryState::id).toList();
    }
}
