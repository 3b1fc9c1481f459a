package no.hendelse.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The application's server. Its runtime is the build's; its configuration, state and logs are in the home folder. */
public final class Liberty implements AutoCloseable {
    /** The same on every machine, whatever its zone and language. */
    public static final List<String> JVM_OPTIONS = List.of(
            "-Xmx512m", "-Duser.timezone=UTC", "-Dfile.encoding=UTF-8", "-Duser.language=en", "-Duser.country=US");

    /** Liberty's FFDC files quote exceptions unmasked, and take 50 kB for each. */
    private static final String NO_FFDC =
            "-Dcom.ibm.ws.logging.ffdc.delegate=com.ibm.ws.logging.internal.DisabledFFDCService";

    private static final String SERVER = "hendelse";
    private static final String PID_FILE = "liberty.pid";
    private static final Duration START_PATIENCE = Duration.ofMinutes(5);
    private static final Duration STOP_PATIENCE = Duration.ofSeconds(40);
    private static final String OUTAGE = "the bus keeps trying";
    private static final String OUR_REFUSAL = "Hendelse cannot start: ";

    /** The server says that it is ready even when the application has failed, so these are what counts. */
    private static final String STARTED = "CWWKZ0001I";

    private static final Pattern FAILED = Pattern.compile("CWWKZ000[24]E|CWWKZ0012I|CWWKZ0014W|CWWKO0221E|CWWKF0046W");

    private static final Pattern ROUTINE = Pattern.compile("\\[AUDIT|Launching |\t|$|.* VM warning: Sharing");

    private final Path logs;
    private final URI health;
    private final Process process;
    private final Thread reader = new Thread(this::follow, "liberty-output");
    private final CompletableFuture<Boolean> started = new CompletableFuture<>();
    private final List<String> trouble = new CopyOnWriteArrayList<>();
    private volatile boolean stopping;

    public Liberty(Distribution distribution, Home home, Settings settings) throws IOException, SQLException {
        logs = home.folder("logs");
        health = URI.create(settings.url() + "/health/ready");
        Path server = home.folder("liberty").resolve("servers").resolve(SERVER);
        install(distribution, server);
        ProcessBuilder builder = new ProcessBuilder(
                        distribution.liberty().resolve("bin/server").toString(), "run", SERVER)
                .redirectErrorStream(true);
        Map<String, String> environment = builder.environment();
        environment
                .keySet()
                .removeIf(name -> name.startsWith(Settings.PREFIX)
                        || (name.startsWith("WLP_") && !name.startsWith("WLP_LOGGING_MESSAGE_")));
        environment.putAll(settings.variables());
        environment.put("WLP_USER_DIR", home.file("liberty").toString());
        environment.put("LOG_DIR", logs.toString());
        environment.put("JAVA_HOME", System.getProperty("java.home"));
        // The mark by which the next launcher knows this process, should it be left behind.
        Files.write(
                server.resolve("jvm.options"),
                Stream.concat(Stream.of(mark(home), NO_FFDC), JVM_OPTIONS.stream())
                        .toList());
        process = builder.start();
        Files.writeString(home.file(PID_FILE), String.valueOf(process.pid()));
        reader.setDaemon(true);
        reader.start();
    }

    private static void install(Distribution distribution, Path server) throws IOException, SQLException {
        Home.delete(server.resolve("apps"));
        Files.createDirectories(server.resolve("apps"));
        Files.createDirectories(server.resolve("jdbc"));
        Files.copy(distribution.war(), server.resolve("apps").resolve(distribution.deployedAs()));
        Files.copy(distribution.serverXml(), server.resolve("server.xml"), StandardCopyOption.REPLACE_EXISTING);
        Path driver = Path.of(URI.create(DriverManager.getDriver("jdbc:postgresql:any")
                .getClass()
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toString()));
        Files.copy(driver, server.resolve("jdbc/postgresql.jar"), StandardCopyOption.REPLACE_EXISTING);
    }

    private static String mark(Home home) {
        return "-Dhendelse.stack=" + Integer.toHexString(home.path().toString().hashCode());
    }

    /** Stops the server of a launcher that was killed. All of its work is in the database, so it is not waited for. */
    static void stopOrphan(Home home) throws IOException, InterruptedException {
        if (Files.exists(home.file(PID_FILE))) {
            Optional<ProcessHandle> orphan = Processes.find(Files.readString(home.file(PID_FILE)), mark(home));
            if (orphan.isPresent()) {
                Processes.awaitEnd(orphan.get(), Duration.ZERO);
            }
        }
    }

    /** Keeps quiet until the start is decided, and from then on passes warnings and errors to the terminal. */
    private void follow() {
        try (BufferedReader output = process.inputReader(UTF_8)) {
            output.lines().forEach(this::hear);
        } catch (IOException | UncheckedIOException e) {
            trouble.add(e.toString());
        }
        started.complete(false);
    }

    private void hear(String line) {
        if (line.contains(STARTED)) {
            started.complete(true);
        } else if (FAILED.matcher(line).find()) {
            trouble.add(line);
            started.complete(false);
        } else if (!ROUTINE.matcher(line).lookingAt()) {
            if (!started.getNow(false)) {
                trouble.add(line);
            } else if (!stopping) {
                System.err.println(line);
            }
        }
    }

    public ProcessHandle process() {
        return process.toHandle();
    }

    public void awaitReady() throws InterruptedException {
        if (started.completeOnTimeout(false, START_PATIENCE.toSeconds(), TimeUnit.SECONDS)
                        .join()
                && awaitAnswer()) {
            // Such as a broker that is away, which does not stop the start.
            trouble.stream().filter(line -> line.contains(OUTAGE)).forEach(System.err::println);
            return;
        }
        // A reason may run over several lines, and they have all come once the server has ended.
        close();
        reader.join();
        String reason = trouble.stream()
                .filter(line -> line.contains(OUR_REFUSAL))
                .map(line -> line.substring(line.indexOf(OUR_REFUSAL)).replace("java.lang.IllegalStateException: ", ""))
                .findFirst()
                .orElse("The application did not start.\n" + String.join("\n", trouble));
        throw new Refusal(reason + "\nThe server's log is " + logs.resolve("messages.log"));
    }

    /** The server opens its port a moment after the application has started. */
    private boolean awaitAnswer() throws InterruptedException {
        HttpClient http =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
        Instant deadline = Instant.now().plus(START_PATIENCE);
        while (process.isAlive() && Instant.now().isBefore(deadline)) {
            try {
                if (http.send(
                                        HttpRequest.newBuilder(health)
                                                .timeout(STOP_PATIENCE)
                                                .build(),
                                        HttpResponse.BodyHandlers.discarding())
                                .statusCode()
                        == 200) {
                    return true;
                }
            } catch (IOException notYet) {
                // Asked again below.
            }
            Thread.sleep(100);
        }
        return false;
    }

    /** Returns what to tell the user, once the server has ended. */
    String awaitExit() throws InterruptedException {
        return "The server has ended with status " + process.waitFor() + ". Its log is " + logs.resolve("messages.log");
    }

    @Override
    public void close() throws InterruptedException {
        stopping = true;
        process.toHandle().destroy();
        Processes.awaitEnd(process.toHandle(), STOP_PATIENCE);
    }
}
