package no.hendelse.it.app;

import java.sql.SQLException;

/** Makes the ledger fail, by a trigger on its table, for every tenant but north-town. Its error quotes the tenant and the booking. */
final class BrokenLedger {
    private BrokenLedger() {}

    static void begin() throws SQLException {
        ApplicationTestBase.app.sql("""
                create sequence calls;
                create function refuse() returns trigger language plpgsql as $$
                begin
                    perform nextval('calls');
                    raise exception 'No room for % in booking %', new.tenant_id, new.booking_id;
                end $$;
                create trigger broken before insert on ledger.entries
                    for each row when (new.tenant_id <> 'north-town') execute function refuse()""");
    }

    static void mend() throws SQLException {
        ApplicationTestBase.app.sql("drop function if exists refuse cascade; drop sequence if exists calls");
    }

    /** Returns the booking's id, once its capture is booked or dead. */
    static String paid(String tenant) {
        String id = ApplicationTestBase.approved("provider", "simulator", "tenantId", tenant);
        ApplicationTestBase.simulate(id, "captured");
        ApplicationTestBase.awaitQuiet();
        return id;
    }
}
