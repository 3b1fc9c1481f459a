package no.hendelse.launcher;

import static java.util.Objects.requireNonNull;

import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** PostgreSQL and Artemis, each started here unless its settings are given. The broker URL {@code none} leaves Artemis out. */
public final class Services implements AutoCloseable {
    static final String FILE = "services.env";
    private static final List<String> ENVIRONMENTS = List.of("LIVE", "SANDBOX");
    private static final Map<String, String> SECRET_PREFIXES =
            Map.of("LIVE_TOKEN", "live_", "SANDBOX_TOKEN", "sandbox_", "ADMIN_PASSWORD", "", "SECRET_KEY", "");

    private @Nullable Postgres postgres;
    private @Nullable Artemis artemis;

    private Services() {}

    /** Adds to the settings all that a node needs, and writes that to {@code services.env}. */
    public static Services start(Home home, Settings settings) throws Exception {
        Files.deleteIfExists(home.file(FILE));
        Services services = new Services();
        try {
            services.provide(home, settings);
            return services;
        } catch (Exception e) {
            services.close();
            throw e;
        }
    }

    private void provide(Home home, Settings settings) throws Exception {
        ENVIRONMENTS.forEach(environment -> checkPoolSize(environment, settings));
        List<String> external = ENVIRONMENTS.stream()
                .filter(environment -> settings.find(environment + "_DB_URL").isPresent())
                .toList();
        for (String environment : external) {
            check(environment, settings);
        }
        for (String name : new TreeSet<>(SECRET_PREFIXES.keySet())) {
            // With single sign-on, a local admin exists only where one is asked for.
            if (settings.find(name).isEmpty()
                    && !(name.equals("ADMIN_PASSWORD")
                            && settings.find("OIDC_ISSUER").isPresent())) {
                if (!external.isEmpty()) {
                    throw new Refusal(Settings.PREFIX + name
                            + " is not set. With an external database it must be given, so that all nodes agree.");
                }
                settings.put(name, home.secret(Settings.PREFIX + name, requireNonNull(SECRET_PREFIXES.get(name))));
            }
        }
        for (String environment : ENVIRONMENTS) {
            if (!external.contains(environment)) {
                postgres = postgres == null ? new Postgres(home) : postgres;
                postgres.provide(environment.toLowerCase(Locale.ROOT), environment, settings);
            }
        }
        if (settings.find("BROKER_URL").isEmpty()) {
            artemis = new Artemis(home, settings);
        } else if (!settings.require("BROKER_URL").equalsIgnoreCase("none")) {
            Artemis.checkLogin(settings);
        }
        Map<String, String> shared = settings.variables();
        shared.keySet()
                .removeIf(name -> !name.matches(".*_(DB_\\w+|BROKER_\\w+)")
                        && !SECRET_PREFIXES.containsKey(name.substring(Settings.PREFIX.length())));
        home.write(FILE, shared);
    }

    /** The bus keeps one connection for itself. Liberty would read a bad number as its default, and 0 as no limit. */
    private static void checkPoolSize(String environment, Settings settings) {
        String name = environment + "_DB_POOL_SIZE";
        settings.find(name).filter(size -> !size.matches("[3-9]|[1-9]\\d{1,3}")).ifPresent(size -> {
            throw new Refusal(Settings.PREFIX + name + " is '" + size + "', and must be a number from 3 to 9999.");
        });
    }

    private static void check(String environment, Settings settings) {
        String name = environment + "_DB_URL";
        if (!settings.require(name).startsWith("jdbc:postgresql:")) {
            throw new Refusal(
                    Settings.PREFIX + name + " must be a JDBC URL such as jdbc:postgresql://localhost:5432/live.");
        }
        try {
            connect(environment, settings).close();
            Pooler.adaptTo(environment, settings);
        } catch (SQLException e) {
            // Live starts without a sandbox database that is away, and sandbox follows when it is back.
            if (environment.equals("SANDBOX") && String.valueOf(e.getSQLState()).matches("08001|57P..|53300")) {
                return;
            }
            throw new Refusal("Cannot connect with " + Settings.PREFIX + name + ", _DB_USER and _DB_PASSWORD: "
                    + String.valueOf(e.getMessage()).replace(settings.require(name), "the URL"));
        }
    }

    /** Connects to the database of {@code LIVE} or {@code SANDBOX}. */
    public static Connection connect(String environment, Settings settings) throws SQLException {
        return DriverManager.getConnection(
                settings.require(environment + "_DB_URL"),
                settings.require(environment + "_DB_USER"),
                settings.require(environment + "_DB_PASSWORD"));
    }

    public Postgres postgres() {
        return requireNonNull(postgres, "PostgreSQL is external");
    }

    public Artemis artemis() {
        return requireNonNull(artemis, "Artemis is external");
    }

    @Override
    public void close() throws Exception {
        try (Postgres database = postgres;
                Artemis broker = artemis) {
            // Closes the broker, and then the database even if that failed.
        }
    }
}
