package no.hendelse.bus.internal.store;

import no.hendelse.bus.support.Setting;

/** What a database says of itself: which environment it serves, and an id that keeps its broker addresses apart. */
public final class Installation {
    private static final String CREATE = """
            insert into eventbus.installation (environment) values (:environment) on conflict do nothing""";
    private static final String READ = "select id, environment from eventbus.installation";

    private Installation() {}

    /** Marks a new database as its environment's, and refuses one that belongs to the other. */
    public static String id(Database database) {
        String expected = database.environment().id();
        return database.inTransaction(() -> {
            database.sql(CREATE).with("environment", expected).update();
            return database.sql(READ)
                    .first(row -> {
                        String found = row.getString("environment");
                        if (!found.equals(expected)) {
                            throw Setting.of(database.environment(), "db.url")
                                    .invalid("(the " + expected + " data source) leads to a " + found
                                            + " database. Each environment needs a database of its own");
                        }
                        return row.getString("id");
                    })
                    .orElseThrow();
        });
    }
}
