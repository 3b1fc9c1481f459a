package no.hendelse.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;

/**
 * PostgreSQL for another project's Maven build, as in {@code examples/quickstart}. Run it with the home
 * folder as its argument. It returns when {@code services.env} is written there, and the services stop with the build.
 */
public final class BuildServices {
    private static final Duration POLL = Duration.ofMillis(100);
    private static final Duration LAST_BUILD_PATIENCE = Duration.ofSeconds(20);

    private BuildServices() {}

    public static void main(String[] arguments) throws Exception {
        Path folder = Files.createDirectories(Path.of(arguments[0]));
        if (arguments.length == 1) {
            startInBackground(folder);
        } else {
            serve(folder, ProcessHandle.of(Long.parseLong(arguments[1])).orElseThrow());
        }
    }

    private static void startInBackground(Path folder) throws IOException {
        Process services = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx512m",
                        "-cp",
                        System.getProperty("java.class.path"),
                        BuildServices.class.getName(),
                        folder.toString(),
                        String.valueOf(
                                ProcessHandle.current().parent().orElseThrow().pid()))
                .redirectError(folder.resolve("services.log").toFile())
                .start();
        if (services.inputReader(UTF_8).lines().noneMatch("ready"::equals)) {
            System.err.println(Files.readString(folder.resolve("services.log")));
            System.exit(1);
        }
        System.out.println("PostgreSQL runs until this build ends. Its data is in " + folder);
    }

    private static void serve(Path folder, ProcessHandle build) throws Exception {
        Home home = openWhenFree(folder);
        Settings settings = new Settings(System.getenv());
        settings.put("BROKER_URL", settings.find("BROKER_URL").orElse("none"));
        Services services = Services.start(home, settings);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            try (home) {
                services.close();
            } catch (Exception e) {
                System.err.println("Could not stop the services: " + e);
            }
        }));
        System.out.println("ready");
        Processes.awaitEnd(build, Duration.ofDays(36_500));
        System.exit(0);
    }

    /** The services of the build before this one may still be stopping. */
    private static Home openWhenFree(Path folder) throws IOException, InterruptedException {
        Instant deadline = Instant.now().plus(LAST_BUILD_PATIENCE);
        while (true) {
            try {
                return new Home(folder);
            } catch (Refusal busy) {
                if (Instant.now().isAfter(deadline)) {
                    throw busy;
                }
                Thread.sleep(POLL.toMillis());
            }
        }
    }
}
