package no.hendelse.launcher;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A real PostgreSQL in the home folder, on loopback, with passwords and with {@code fsync} on. */
public final class Postgres implements AutoCloseable {
    private final Home home;
    private final Path folder;
    private final Path data;
    private final Path programs;
    private final List<String> prefix;
    private final String password;
    private final int port;
    private String options = "";

    Postgres(Home home) throws IOException, InterruptedException {
        this.home = home;
        this.folder = home.folder("postgres");
        this.data = folder.resolve("data");
        Path version = data.resolve("PG_VERSION");
        this.programs = PostgresPrograms.find(
                home,
                Files.exists(version)
                        ? Optional.of(Integer.valueOf(Files.readString(version).strip()))
                        : Optional.empty());
        this.password = home.secret("POSTGRES_PASSWORD", "");
        if (!Files.exists(version)) {
            Files.writeString(folder.resolve("password"), password);
        }
        this.prefix = NotRoot.prefix(home, folder);
        stop();
        this.port = home.port("POSTGRES_PORT");
        if (!Files.exists(version)) {
            initialise();
        }
        start();
    }

    /** In a draft folder, so that a kill half way leaves nothing that looks like data. */
    private void initialise() throws IOException, InterruptedException {
        Path draft = folder.resolve("draft");
        Home.delete(draft);
        run(
                "initdb",
                "-D",
                draft.toString(),
                "--username=postgres",
                "--pwfile=" + folder.resolve("password"),
                "--auth=scram-sha-256",
                "--encoding=UTF8",
                "--locale=C");
        Files.delete(folder.resolve("password"));
        Files.move(draft, data);
    }

    /** Through pg_ctl, which detaches it from the terminal: Ctrl-C must stop the application before its database. */
    public void start() throws IOException, InterruptedException {
        Path log = folder.resolve("postgres.log");
        try {
            run(
                    "pg_ctl",
                    "start",
                    "-D",
                    data.toString(),
                    "--wait",
                    "--timeout=300",
                    "--log=" + log,
                    "-o",
                    "-p " + port + " -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c fsync=on"
                            + " -c synchronous_commit=on -c max_connections=300 -c timezone=UTC -c jit=off" + options);
        } catch (Refusal e) {
            throw new Refusal("PostgreSQL did not start; see " + log + "\n" + e.getMessage());
        }
    }

    /** Each setting is {@code name=value}. */
    public void restartWith(String... settings) throws IOException, InterruptedException {
        stop();
        options = " -c " + String.join(" -c ", settings);
        start();
    }

    /** Writes out all that has changed, which would otherwise go on in the background for minutes. */
    public void checkpoint() throws SQLException {
        runAsSuperuser("postgres", "checkpoint");
    }

    public void runAsSuperuser(String database, String statement) throws SQLException {
        try (Connection connection = connectAsSuperuser(database);
                Statement sql = connection.createStatement()) {
            sql.execute(statement);
        }
    }

    /** Starts a streaming replica, from a copy of the files that is made while this one is stopped. */
    public Postgres replicaIn(Home other) throws IOException, InterruptedException {
        Path copy = other.folder("postgres").resolve("data");
        stop();
        Processes.run(List.of("cp", "-a", data.toString(), copy.toString()));
        start();
        Files.createFile(copy.resolve("standby.signal"));
        Files.writeString(
                copy.resolve("postgresql.auto.conf"),
                "primary_conninfo = 'host=127.0.0.1 port=" + port + " user=postgres password=" + password + "'");
        return new Postgres(other);
    }

    /** Makes a replica the primary. */
    public void promote() throws IOException, InterruptedException {
        run("pg_ctl", "promote", "-D", data.toString(), "--wait");
    }

    public int port() {
        return port;
    }

    public Stream<ProcessHandle> processes() {
        try {
            ProcessHandle postmaster = ProcessHandle.of(Long.parseLong(
                            Files.readAllLines(data.resolve("postmaster.pid")).get(0)))
                    .orElseThrow();
            return Stream.concat(Stream.of(postmaster), postmaster.children());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Also stops one that a killed launcher left running, and clears up after one that was killed itself. */
    public void stop() throws IOException, InterruptedException {
        Path pidFile = data.resolve("postmaster.pid");
        if (!Files.exists(pidFile)) {
            return;
        }
        String pid = Files.readString(pidFile).lines().findFirst().orElse("");
        if (Processes.find(pid, data.toString()).isPresent()) {
            run("pg_ctl", "stop", "-D", data.toString(), "--wait", "--mode=fast");
        } else {
            Files.delete(pidFile);
        }
    }

    /** Makes the environment's database if it is new, with a login that can reach no other, and adds its settings. */
    public void provide(String name, String environment, Settings settings) throws IOException, SQLException {
        String login = home.secret(Settings.PREFIX + environment + "_DB_PASSWORD", "");
        try (Connection connection = connectAsSuperuser("postgres");
                Statement sql = connection.createStatement()) {
            if (!sql.executeQuery("select from pg_roles where rolname = '" + name + "'")
                    .next()) {
                sql.execute("create role " + name + " login password " + sql.enquoteLiteral(login));
            }
            if (!sql.executeQuery("select from pg_database where datname = '" + name + "'")
                    .next()) {
                sql.execute("create database " + name + " owner " + name);
            }
            sql.execute("revoke connect on database " + name + " from public");
        }
        settings.put(environment + "_DB_URL", url(name));
        settings.put(environment + "_DB_USER", name);
        settings.put(environment + "_DB_PASSWORD", login);
    }

    private Connection connectAsSuperuser(String database) throws SQLException {
        return DriverManager.getConnection(url(database), "postgres", password);
    }

    private String url(String database) {
        return "jdbc:postgresql://127.0.0.1:" + port + "/" + database;
    }

    private void run(String program, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(prefix);
        command.add(programs.resolve(program).toString());
        command.addAll(List.of(arguments));
        Processes.run(command);
    }

    @Override
    public void close() throws IOException, InterruptedException {
        stop();
    }
}
