package no.hendelse.bus.internal.store;

import no.hendelse.bus.Environment;
import no.hendelse.bus.spi.Sql;
import no.hendelse.bus.support.Setting;

/** What a database says of itself: which environment it serves, and an id that keeps its broker addresses apart. */
public final class Installation {
    private static final String READ = """
            insert into eventbus.installation (environment) values (:environment) on conflict do nothing;
            select id from eventbus.installation where environment = :environment""";

    private Installation() {}

    /** Marks a new database as its environment's, and refuses one that belongs to the other. */
    public static String id(Database database) {
        String expected = database.environment().id();
        String other = database.environment() == Environment.LIVE ? "sandbox" : "live";
        String complaint = "(the " + expected + " data source) leads to a " + other
                + " database. Each environment needs a database of its own";
        Sql read = database.sql(READ).with("environment", expected);
        return database.inTransaction(() -> read.first(row -> row.getString("id")))
                .orElseThrow(() -> Setting.of(database.environment(), "db.url").invalid(complaint));
    }
}
