package com.example;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;
import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.NotFoundException;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Application;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import no.hendelse.bus.DomainEvent;

/** The shop's API. The last two calls stand in for a payment provider and a warehouse. */
@Path("orders")
@Produces("text/plain")
@ApplicationScoped
public class Shop {
    @ApplicationPath("shop")
    public static class Api extends Application {}

    @Inject
    Orders orders;

    @Inject
    OrderList list;

    @Inject
    Purchases purchases;

    @Inject
    Event<DomainEvent> events;

    @POST
    public String place(@QueryParam("cents") long cents, @QueryParam("email") String email) {
        return orders.place(cents, email).toString();
    }

    @GET
    public String list() {
        return list.all().stream().map(row -> row.line() + "\n").collect(Collectors.joining());
    }

    @POST
    @Path("{id}/pay")
    @Transactional
    public void pay(@PathParam("id") UUID id) {
        events.fire(new PaymentCaptured(known(id)));
    }

    @POST
    @Path("{id}/reserve")
    @Transactional
    public void reserve(@PathParam("id") UUID id) {
        events.fire(new StockReserved(known(id)));
    }

    private UUID known(UUID id) {
        return Optional.ofNullable(purchases.lock(id))
                .orElseThrow(NotFoundException::new)
                .id();
    }
}
