package no.hendelse.it.engine;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.arjuna.ats.jta.common.jtaPropertyManager;
import io.agroal.api.AgroalDataSource;
import io.agroal.api.configuration.supplier.AgroalDataSourceConfigurationSupplier;
import io.agroal.api.exceptionsorter.PostgreSQLExceptionSorter;
import io.agroal.api.security.NamePrincipal;
import io.agroal.api.security.SimplePassword;
import io.agroal.narayana.NarayanaTransactionIntegration;
import jakarta.transaction.TransactionManager;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Hashtable;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.FutureTask;
import javax.naming.Context;
import javax.naming.spi.InitialContextFactory;
import no.hendelse.it.bus.fixture.Queries;
import no.hendelse.it.bus.fixture.Rows;
import no.hendelse.launcher.Home;
import no.hendelse.launcher.Services;
import no.hendelse.launcher.Settings;

/** What a server gives the bus: transactions, and data sources in JNDI. PostgreSQL and Artemis run until the JVM ends. */
public final class Stack implements InitialContextFactory {
    /** A JVM that a test has started gets its databases from that test. */
    public static final Settings SETTINGS =
            new Settings(Boolean.getBoolean("stack.is.given") ? System.getenv() : Map.of());

    static final TransactionManager TRANSACTIONS =
            jtaPropertyManager.getJTAEnvironmentBean().getTransactionManager();
    static final TransactionSynchronizationRegistry REGISTRY =
            jtaPropertyManager.getJTAEnvironmentBean().getTransactionSynchronizationRegistry();
    public static final Services SERVICES = start();
    static final Map<String, AgroalDataSource> POOLS = Map.of("LIVE", pool("LIVE"), "SANDBOX", pool("SANDBOX"));

    /** The pools that JNDI hands out on this thread. A node that can be killed sets its own while it starts. */
    static final ThreadLocal<Map<String, AgroalDataSource>> BOUND = ThreadLocal.withInitial(() -> POOLS);

    private static final Map<String, Queries> QUERIES = new ConcurrentHashMap<>();

    private static Services start() {
        try {
            Path folder = Path.of("target/services").toAbsolutePath();
            Home.delete(folder);
            Home home = new Home(folder);
            Services services = Services.start(home, SETTINGS);
            Runtime.getRuntime().addShutdownHook(new Thread(new FutureTask<>(() -> {
                try (home) {
                    services.close();
                    return true;
                }
            })));
            System.setProperty(Context.INITIAL_CONTEXT_FACTORY, Stack.class.getName());
            System.setProperty("hendelse.datasource", "LIVE");
            System.setProperty("hendelse.sandbox.datasource", "SANDBOX");
            System.setProperty("hendelse.retry.schedule", "20ms,20ms,20ms,20ms,20ms");
            System.setProperty("hendelse.broker.user", SETTINGS.require("BROKER_USER"));
            System.setProperty("hendelse.broker.password", SETTINGS.require("BROKER_PASSWORD"));
            return services;
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    static AgroalDataSource pool(String environment) {
        try {
            return AgroalDataSource.from(new AgroalDataSourceConfigurationSupplier()
                    .metricsEnabled()
                    .connectionPoolConfiguration(pool -> pool.maxSize(50)
                            .exceptionSorter(new PostgreSQLExceptionSorter())
                            .transactionIntegration(new NarayanaTransactionIntegration(TRANSACTIONS, REGISTRY))
                            .connectionFactoryConfiguration(connections -> connections
                                    .jdbcUrl(SETTINGS.require(environment + "_DB_URL"))
                                    .principal(new NamePrincipal(SETTINGS.require(environment + "_DB_USER")))
                                    .credential(new SimplePassword(SETTINGS.require(environment + "_DB_PASSWORD"))))));
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    /** For a host with one database. Call it before the first node is made. */
    public static void leaveOutSandbox() {
        System.clearProperty("hendelse.sandbox.datasource");
    }

    /** Runs SQL outside the pools, and returns the first column of its rows. */
    public static List<String> sql(String environment, String statement) {
        try {
            return QUERIES.computeIfAbsent(environment, name -> new Queries(() -> Services.connect(name, SETTINGS)))
                    .column(statement);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    /** For the end of a test. */
    static void assertStatesAgree() {
        POOLS.keySet().stream()
                .filter(environment -> sql(environment, "select to_regclass('eventbus.outbox_deliveries')")
                                .get(0)
                        != null)
                .forEach(environment ->
                        assertThat(sql(environment, Rows.DISAGREEING)).isEmpty());
    }

    /** For a test that has ended the databases' connections. */
    public static void dropIdleConnections() {
        POOLS.values().forEach(pool -> pool.flush(AgroalDataSource.FlushMode.IDLE));
    }

    /** Leaves the databases as if no node had ever run. */
    public static void empty() {
        POOLS.keySet().forEach(environment -> sql(environment, """
                do $$ begin
                    if to_regclass('effects') is not null then
                        delete from effects; delete from eventbus.runs; delete from eventbus.outbox_events;
                        delete from eventbus.subscribers; delete from eventbus.schedules; delete from eventbus.trimmed_topics;
                        delete from eventbus.erased_keys; delete from eventbus.outlines; delete from eventbus.renames;
                    end if;
                end $$"""));
    }

    @Override
    public Context getInitialContext(Hashtable<?, ?> environment) {
        return (Context) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Context.class},
                (proxy, method, arguments) ->
                        method.getName().equals("lookup") ? lookUp(String.valueOf(arguments[0])) : null);
    }

    private static Object lookUp(String name) {
        if (name.endsWith("TransactionManager")) {
            return TRANSACTIONS;
        }
        return name.endsWith("Registry") ? REGISTRY : requireNonNull(BOUND.get().get(name), name);
    }
}
