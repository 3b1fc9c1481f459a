package com.example;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;
import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Application;

@Path("orders")
@ApplicationScoped
public class Orders {
    @ApplicationPath("/")
    public static class Api extends Application {}

    @Inject
    Event<OrderPlaced> placed;

    @Inject
    Receipts receipts;

    @POST
    @Path("{item}")
    @Transactional
    public void place(@PathParam("item") String item) {
        placed.fire(new OrderPlaced(item));
    }

    @GET
    @Path("receipts")
    @Produces("text/plain")
    public String receipts() {
        return receipts.sent();
    }
}
