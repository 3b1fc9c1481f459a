package no.hendelse.it.app;

import static no.hendelse.it.app.Invoicing.buyer;
import static no.hendelse.it.app.Invoicing.run;
import static no.hendelse.it.app.Invoicing.saveSeller;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.Map;
import no.hendelse.it.support.Checkout;
import no.hendelse.it.support.Run;
import no.hendelse.launcher.Ports;
import no.hendelse.launcher.Settings;
import no.hendelse.launcher.demo.Client;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Two nodes run the batch, and the node that is in mid-document is killed. */
@EnabledIfSystemProperty(named = "soak", matches = "true", disabledReason = "it is slow; run it with -Dsoak=true")
class InvoiceKillIT extends ApplicationTestBase {
    private static final int BUYERS = 60;

    /** Stops the 20th document after it has taken its number, for as long as the table {@code gate} has a row. */
    private static final String STALL = """
            create table invoicing.gate as select 1;
            create function invoicing.stall() returns trigger language plpgsql as $$ begin
                while (select count(*) from invoicing.documents) = 20 and exists (select from invoicing.gate) loop perform pg_sleep(0.05); end loop;
                return null;
            end $$;
            create trigger stall after insert on invoicing.documents execute function invoicing.stall()""";

    @AfterEach
    void removeTheGate() throws SQLException {
        app.sql("delete from invoicing.gate");
        app.sql("drop function invoicing.stall cascade; drop table invoicing.gate");
    }

    @Test
    void theSeriesHasNoGapOrRepeatAndEachDocumentIsSentOnce() throws Exception {
        saveSeller("north-town");
        Providers.allocateSeason(Invoicing.organisations()
                .limit(BUYERS)
                .map(number -> Invoicing.slot("hall-" + number, "buyer", buyer("organisationNumber", number)))
                .toArray(Map<?, ?>[]::new));
        app.sql(STALL);
        Invoicing.startRun();
        eventually(() -> assertThat(
                        app.sql(
                                "select pid from pg_stat_activity where wait_event = 'PgSleep' and query like 'insert into invoicing.documents%'"))
                .hasSize(1));
        Settings other = new Settings(app.settings.variables());
        other.put("HOME", Checkout.scratch("invoicing-node").toString());
        other.put("PORT", String.valueOf(Ports.pick()));

        try (Run unused = app.start(other).awaitReady()) {
            new Client(other.url(), other.require("SANDBOX_TOKEN")).post("/api/invoicing/run", "");
            app.killAndRestart();
            app.sql("delete from invoicing.gate");
            backfill("invoicing", "*");
            run();
        }

        Invoicing.assertWholeSeries();
        assertThat(column("/api/invoices", "delivery")).hasSize(BUYERS).containsOnly("delivered");
        assertThat(app.accessPoint.submissions).hasSize(BUYERS);
        assertThat(column("/api/bus/deliveries?subscriber=invoice-runs", "state"))
                .containsOnly("delivered");
    }
}
