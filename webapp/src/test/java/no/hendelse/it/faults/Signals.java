package no.hendelse.it.faults;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import no.hendelse.it.bus.fixture.Producer;
import no.hendelse.it.support.Shell;

/** Signals for the processes that the harness has started. */
final class Signals {
    private Signals() {}

    /** The first must exist. The others are its children, which may have ended by themselves. */
    static void send(String signal, List<Long> pids) throws IOException, InterruptedException {
        Shell.run(
                pids.stream()
                        .map(pid -> "kill -s " + signal + " " + pid + (pid.equals(pids.get(0)) ? "" : " || true"))
                        .collect(Collectors.joining("; ")),
                Map.of());
    }

    static void whileSuspended(List<Long> pids, Producer.Work work) throws Exception {
        send("STOP", pids);
        try {
            work.run();
        } finally {
            send("CONT", pids);
        }
    }

    static void kill(List<Long> pids) throws IOException, InterruptedException {
        send("KILL", pids);
        await().until(() -> pids.stream().noneMatch(Signals::isAlive));
    }

    /** A process that has ended but is not reaped has no command line. */
    static boolean isAlive(long pid) {
        return ProcessHandle.of(pid)
                .flatMap(process -> process.info().commandLine())
                .isPresent();
    }
}
