package no.hendelse.it.redeploy;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Application;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Collectors;
import no.hendelse.bus.Handles;
import no.hendelse.bus.Subscriber;
import no.hendelse.bus.internal.admin.Backfills;
import no.hendelse.bus.internal.store.Databases;
import no.hendelse.bus.operations.Operator;

/** A WAR that works through a backlog, and can say which threads its server has. */
@ApplicationPath("/")
public class Busy extends Application {
    @Path("threads")
    @ApplicationScoped
    public static class Threads {
        @GET
        public String names() {
            return Thread.getAllStackTraces().keySet().stream()
                    .map(Thread::getName)
                    .collect(Collectors.joining("\n"));
        }
    }

    @Path("backfill")
    @ApplicationScoped
    public static class History {
        @Inject
        Backfills backfills;

        @POST
        public void start() {
            backfills.start(Backfills.Request.ofAll("busy"), new Operator("tester", null));
        }
    }

    /** With no retries, so that a stop which cost an attempt would leave a dead letter. */
    @Subscriber(value = "busy", retries = "none", concurrency = 2)
    public static class Slow {
        private static final String HAS_HUNG = "busy.has.hung";

        @Inject
        Databases databases;

        @Handles
        void on(Billed.Credited event) throws InterruptedException {
            databases
                    .current()
                    .sql("insert into busy select :bill from pace, pg_sleep(seconds)")
                    .with("bill", event.bill())
                    .update();
            // Once in the server's life, until the stop interrupts it.
            if (event.bill().equals("5") && System.setProperty(HAS_HUNG, "yes") == null) {
                new CountDownLatch(1).await();
            }
        }
    }
}
