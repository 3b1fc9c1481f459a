package no.hendelse.it.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.util.Files.contentOf;

import java.io.File;
import java.sql.SQLException;
import java.util.stream.IntStream;
import no.hendelse.it.support.WaitersFirst;
import no.hendelse.launcher.demo.Client;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;

/** A database that is there and cannot do its work gives 503 and little log, and the node heals by itself. */
@WaitersFirst.MostlyWaits
class DatabaseFaultsIT extends ApplicationTestBase {
    private static final String END_SESSIONS =
            "select pg_terminate_backend(pid, 5000) from pg_stat_activity where usename = 'sandbox'";
    private static final String PERSON = "a.private.person@example.com";
    private static final int REQUESTS = 30;

    private final File logs = new File(app.settings.require("HOME"), "logs");

    private static void administer(String statement) throws SQLException {
        app.services.postgres().runAsSuperuser("sandbox", statement);
    }

    private static Client.Reply book() {
        return sandbox.post("/api/bookings", booking("email", PERSON));
    }

    private void assertRefusedQuietlyUntil(String cure) throws SQLException {
        try {
            long before = FileUtils.sizeOfDirectory(logs);
            IntStream.range(0, REQUESTS).forEach(i -> assertProblem(book(), 503, "database"));
            assertThat((FileUtils.sizeOfDirectory(logs) - before) / REQUESTS).isLessThan(2000);
        } finally {
            administer(cure);
        }
        eventually(() -> assertThat(sandbox.get("/health/ready").body()).doesNotContain("DOWN"));
        eventually(() -> assertThat(atOnce(8, i -> book())).containsOnly(201));
        awaitQuiet();
        assertThat(app.sql("select error from eventbus.failed_attempts")).isEmpty();
        assertNoLogHasThePerson();
    }

    @Test
    void oneThatIsReadOnly() throws SQLException {
        administer("alter role sandbox set default_transaction_read_only = on");
        administer(END_SESSIONS);

        assertRefusedQuietlyUntil("alter role sandbox reset default_transaction_read_only");
    }

    @Test
    void oneThatTakesNoMoreConnections() throws SQLException {
        administer("alter role sandbox connection limit 0");
        administer(END_SESSIONS);

        assertRefusedQuietlyUntil("alter role sandbox connection limit -1");
    }

    /** ProductionIT fills a real disk. */
    @Test
    void oneThatHasNoRoomForARow() throws SQLException {
        administer("""
                create function no_room() returns trigger language plpgsql as $$ begin raise disk_full; end $$;
                create trigger no_room before insert on booking.bookings for each row execute function no_room()""");

        assertRefusedQuietlyUntil("drop function no_room cascade");
    }

    @Test
    void aHandlersFlushThatFailsLeavesNoValuesInAnyLog() throws SQLException {
        administer("""
                create function refuse_row() returns trigger language plpgsql as $$ begin raise '%', new; end $$;
                create trigger refuse_row before insert on notifications.notifications for each row execute function refuse_row()""");
        try {
            book();
            awaitQuiet();
        } finally {
            administer("drop function refuse_row cascade");
        }

        assertThat(app.sql("select last_error from eventbus.outbox_deliveries where state = 'dead'"))
                .singleElement()
                .asString()
                .contains("***");
        assertNoLogHasThePerson();
    }

    private void assertNoLogHasThePerson() {
        assertThat(FileUtils.listFiles(logs, null, true))
                .noneMatch(log -> contentOf(log, UTF_8).contains(PERSON));
    }

    @Test
    void idleConnectionsThatTheServerHasEndedCostOneRequestAtMostAndNoAttempt() throws SQLException {
        for (int round = 0; round < 3; round++) {
            // All but the pulse's, whose loss would have the pool emptied. One that a tick is using must end too, or it
            // would be lent first.
            administer(END_SESSIONS + " and query not like 'with alive as%'");

            assertThat(book().status()).isIn(201, 503);
            assertThat(atOnce(8, i -> book())).containsOnly(201);
            awaitQuiet();
        }

        assertThat(app.sql("select attempts from eventbus.outbox_deliveries")).containsOnly("1");
    }
}
