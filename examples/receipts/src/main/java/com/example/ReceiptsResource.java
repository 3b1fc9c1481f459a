package com.example;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Application;
import java.sql.SQLException;

@Path("receipts")
@ApplicationScoped
public class ReceiptsResource {
    @ApplicationPath("/")
    public static class Api extends Application {}

    @Inject
    ReceiptTable table;

    @GET
    @Produces("text/plain")
    public String all() throws SQLException {
        return table.lines();
    }
}
