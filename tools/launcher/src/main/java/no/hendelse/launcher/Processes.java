package no.hendelse.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Runs programs, and finds those that a killed launcher left behind. */
final class Processes {
    private static final Duration POLL = Duration.ofMillis(50);

    private Processes() {}

    /** Returns what it printed. */
    static String run(List<String> command) throws IOException, InterruptedException {
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(new File("/")).redirectErrorStream(true);
        // A PGPORT or PGDATA meant for another server must not steer ours.
        builder.environment().keySet().removeIf(name -> name.startsWith("PG") || name.startsWith(Settings.PREFIX));
        builder.environment().put("LC_ALL", "C");
        Process process = builder.start();
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.waitFor() != 0) {
            throw new Refusal(String.join(" ", command) + " failed:\n" + output);
        }
        return output;
    }

    static boolean succeeds(List<String> command) throws InterruptedException {
        try {
            run(command);
            return true;
        } catch (IOException | Refusal e) {
            return false;
        }
    }

    /** The process with this id, if its command line has the mark. After a reboot the id may be anyone's. */
    static Optional<ProcessHandle> find(String pid, String mark) {
        return Optional.of(pid.strip())
                .filter(text -> text.matches("\\d{1,10}"))
                .flatMap(text -> ProcessHandle.of(Long.parseLong(text)))
                .filter(process -> commandLine(process).contains(mark));
    }

    /** Waits for the process to end, and kills it when the time is up. */
    static void awaitEnd(ProcessHandle process, Duration patience) throws InterruptedException {
        Instant deadline = Instant.now().plus(patience);
        // Not onExit, which never completes for an orphan that nobody reaps, as in a container with no init.
        while (process.isAlive() && !commandLine(process).isEmpty()) {
            if (Instant.now().isAfter(deadline)) {
                process.destroyForcibly();
            }
            Thread.sleep(POLL.toMillis());
        }
    }

    private static String commandLine(ProcessHandle process) {
        return process.info().commandLine().orElse("");
    }
}
