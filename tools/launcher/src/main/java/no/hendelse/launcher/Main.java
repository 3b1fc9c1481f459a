package no.hendelse.launcher;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import no.hendelse.launcher.bench.Bench;
import no.hendelse.launcher.demo.Demo;

/** What {@code ./run} runs. */
public final class Main {
    private static final Optional<Path> PACKAGE =
            Optional.ofNullable(System.getProperty("hendelse.package")).map(Path::of);

    private static final String USAGE =
            """
            Usage: %s [COMMAND]

              (none)     Starts the application, with PostgreSQL and Artemis unless their settings are given.
              demo       The same, with a trickle of sandbox bookings, some of which fail, retry and die.
              services   Starts only PostgreSQL and Artemis, and writes their settings to services.env.
            %s
            Ctrl-C stops all of it. HENDELSE_HOME (.hendelse) keeps the data, and HENDELSE_PORT (9080) is where
            HTTP listens. docs/application/settings.md has the other settings.""".formatted(PACKAGE.isPresent() ? "hendelse" : "./run", PACKAGE.isPresent() ? "" : """
  install    Installs the library in your local Maven repository, without the application.
  deploy DIR Writes the library to a folder that Maven can use as a repository.
  split      Starts the application, a Kafka, and a second service that hears its payments there.
  bench      Runs the benchmark, or only the contestants that are named after it.
""".indent(2));

    private final Deque<AutoCloseable> started = new ArrayDeque<>();
    private boolean stopping;

    private Main() {}

    public static void main(String[] arguments) throws Exception {
        String command = String.join(" ", arguments);
        if (!command.matches("|demo|services" + (PACKAGE.isPresent() ? "" : "|split|bench( .*)?"))) {
            boolean asked = List.of("help", "--help", "-h").contains(command);
            (asked ? System.out : System.err).println(USAGE);
            System.exit(asked ? 0 : 2);
        }
        Main main = new Main();
        Runtime.getRuntime().addShutdownHook(new Thread(main::stop, "stop"));
        try {
            main.run(command);
            System.exit(0);
        } catch (Refusal refusal) {
            if (!main.isStopping()) {
                System.err.println(refusal.getMessage());
            }
        } catch (IOException | RuntimeException e) {
            System.err.println("Hendelse could not start: " + e);
        }
        System.exit(1);
    }

    private void run(String command) throws Exception {
        Settings settings = new Settings(System.getenv());
        Home home = start(() -> new Home(Path.of(settings.find("HOME").orElse(".hendelse"))));
        Path checkout = Path.of(System.getProperty("hendelse.checkout", "."));
        if (command.startsWith("bench")) {
            start(() -> new Bench(
                            checkout,
                            home.path(),
                            Stream.of(command.split(" ")).skip(1).toList()))
                    .run();
            return;
        }
        Artemis.logTo(home);
        Liberty.stopOrphan(home);
        if (command.equals("services")) {
            start(() -> Services.start(home, settings));
            System.out.println("The services are ready. Their settings are in " + home.file(Services.FILE)
                    + "\nCtrl-C stops them.");
            new CountDownLatch(1).await();
        }
        Ports.requireFree(settings.host(), settings.port(), "Stop what uses it, or set HENDELSE_PORT to another.");
        System.out.println("Starting Hendelse in " + home.path());
        start(() -> Services.start(home, settings));
        Optional<Demo> demo = command.equals("demo") ? Optional.of(start(() -> new Demo(settings))) : Optional.empty();
        Optional<Split> split =
                command.equals("split") ? Optional.of(start(() -> new Split(checkout, home))) : Optional.empty();
        Optional<Liberty> service = split.isPresent() ? Optional.of(split.get().start(settings)) : Optional.empty();
        Liberty liberty = start(() -> new Liberty(
                PACKAGE.map(Distribution::ofPackage).orElseGet(() -> Distribution.ofCheckout(checkout)),
                home,
                settings));
        liberty.awaitReady();
        if (service.isPresent()) {
            service.get().awaitReady();
            System.out.println("The second service lists its receipts at "
                    + split.orElseThrow().url());
        }
        System.out.println(Banner.of(settings, home, demo.isPresent()));
        demo.ifPresent(Demo::begin);
        throw new Refusal(liberty.awaitExit());
    }

    /** Under the lock, so that a Ctrl-C in the middle of a start waits for it and then stops that too. */
    private synchronized <T extends AutoCloseable> T start(Callable<T> starter) throws Exception {
        if (stopping) {
            throw new Refusal("Stopping");
        }
        T part = starter.call();
        started.push(part);
        return part;
    }

    private synchronized boolean isStopping() {
        return stopping;
    }

    private synchronized void stop() {
        stopping = true;
        for (AutoCloseable part : started) {
            try {
                part.close();
            } catch (Exception e) {
                System.err.println("Could not stop " + part.getClass().getSimpleName() + ": " + e);
            }
        }
    }
}
