package no.hendelse.it.redeploy;

import jakarta.annotation.Resource;
import jakarta.enterprise.concurrent.ManagedThreadFactory;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import jakarta.inject.Inject;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import no.hendelse.bus.internal.store.Database;
import no.hendelse.bus.internal.store.Databases;

/** A transaction on the host's own thread that waits for a lock between its write and its fire. */
@Path("late")
@ApplicationScoped
public class LateProducer {
    @Inject
    Databases databases;

    @Inject
    Event<Billed.Credited> credited;

    @Resource(lookup = "java:comp/DefaultManagedThreadFactory")
    ManagedThreadFactory threads;

    @POST
    public void begin() {
        Database database = databases.current();
        threads.newThread(() -> database.inTransaction(() -> {
                    database.sql("insert into late values (1)").update();
                    database.sql("select pg_advisory_xact_lock(42)").run();
                    credited.fire(new Billed.Credited("late"));
                }))
                .start();
    }
}
