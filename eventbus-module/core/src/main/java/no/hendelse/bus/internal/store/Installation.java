package no.hendelse.bus.internal.store;

import java.util.logging.Logger;
import no.hendelse.bus.Environment;
import no.hendelse.bus.spi.Sql;
import no.hendelse.bus.support.DataSources;
import no.hendelse.bus.support.Setting;

/** What a database says of itself: which environment it serves, and an id that keeps its broker addresses apart. */
public final class Installation {
    private static final Logger LOG = Logger.getLogger(Installation.class.getName());

    private static final String READ = """
            insert into eventbus.installation (environment) values (:environment) on conflict do nothing;
            select id from eventbus.installation where environment = :environment""";

    private static final String WHERE =
            "select current_database() || coalesce(' at ' || host(inet_server_addr()) || ':' || inet_server_port(), '')";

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

    /** Says where the events go. Nothing else can show that the business writes go to another database, and so commit apart from their events. */
    public static void announce(Database database) {
        String where = database.inTransaction(() -> database.sql(WHERE).first(row -> row.getString(1)))
                .orElseThrow();
        LOG.info("Hendelse keeps its " + database.environment().id() + " events in "
                + DataSources.nameOf(database.environment()) + ", which is the database " + where
                + ". Only writes through that data source commit together with events");
    }
}
