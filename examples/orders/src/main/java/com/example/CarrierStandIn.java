package com.example;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;

/** Answers 429 to the sixth call within a second. */
@Path("carrier/{order}")
@ApplicationScoped
public class CarrierStandIn {
    private final Deque<Instant> taken = new ArrayDeque<>();

    @POST
    public synchronized Response book() {
        Instant now = Instant.now();
        taken.removeIf(time -> !time.plusSeconds(1).isAfter(now));
        return Response.status(taken.size() < 5 && taken.add(now) ? 204 : 429).build();
    }
}
