package no.hendelse.console.pages;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import java.util.stream.Stream;
import no.hendelse.bus.operations.Deliveries;
import no.hendelse.bus.operations.DeliveryState;
import no.hendelse.bus.operations.DeliveryStatus;
import no.hendelse.bus.operations.Page;
import no.hendelse.bus.operations.Window;
import no.hendelse.console.Filters;

/** The deliveries behind a count. Unsettled ones come oldest first, since that is the one a subscriber is stuck on. */
@Named("hendelseDeliveries")
@RequestScoped
public class DeliveriesPage extends ConsolePage<Page<DeliveryStatus>> {
    private static final int SIZE = 50;

    @Inject
    Deliveries deliveries;

    @Override
    Page<DeliveryStatus> load() {
        Filters filters = Parameters.filters();
        DeliveryState state = filters.state();
        return deliveries.list(
                state,
                filters.text("topic"),
                filters.text("subscriber"),
                new Window(SIZE, filters.text("cursor"), state == null || state.isSettled()));
    }

    public List<String> getStates() {
        return Stream.of(DeliveryState.values()).map(DeliveryState::id).toList();
    }
}
