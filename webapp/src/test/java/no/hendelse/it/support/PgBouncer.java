package no.hendelse.it.support;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import no.hendelse.launcher.Ports;
import no.hendelse.launcher.Settings;
import org.apache.commons.io.FileUtils;

/** PgBouncer in transaction mode, in front of both environments' databases. */
public final class PgBouncer implements AutoCloseable {
    private final int port = Ports.pick();

    /** Not in the checkout, since PgBouncer does not run as root. */
    private final Path folder = Files.createTempDirectory(
            "pgbouncer", PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwxr-xr-x")));

    private final Process process;

    /** Points the settings at itself. */
    public PgBouncer(String program, int postgresPort, Settings settings) throws IOException {
        Path users = Files.writeString(
                folder.resolve("users"),
                "\"live\" \"%s\"\n\"sandbox\" \"%s\"\n"
                        .formatted(settings.require("LIVE_DB_PASSWORD"), settings.require("SANDBOX_DB_PASSWORD")));
        Path configuration =
                Files.writeString(folder.resolve("pgbouncer.ini"), """
                [databases]
                * = host=127.0.0.1 port=%d
                [pgbouncer]
                listen_addr = 127.0.0.1
                listen_port = %d
                unix_socket_dir =
                auth_type = scram-sha-256
                auth_file = %s
                pool_mode = transaction
                max_client_conn = 200
                """.formatted(postgresPort, port, users));
        List<String> command = new ArrayList<>(List.of(program, configuration.toString()));
        if (System.getProperty("user.name").equals("root")) {
            command.add("--user=nobody");
        }
        Path log = folder.resolve("log");
        process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        await().until(() -> Files.readString(log).contains("process up"));
        for (String name : List.of("LIVE_DB_URL", "SANDBOX_DB_URL")) {
            settings.put(name, settings.require(name).replace(":" + postgresPort, ":" + port));
        }
    }

    @Override
    public void close() throws IOException {
        process.destroyForcibly().onExit().join();
        FileUtils.deleteDirectory(folder.toFile());
    }
}
