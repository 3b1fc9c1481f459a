package no.hendelse.launcher.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import no.hendelse.launcher.Refusal;
import no.hendelse.launcher.demo.Client;
import no.hendelse.launcher.demo.StandIn;

/** Sends each event to 200 endpoints, of which 20 never answer, and times its way to the others. */
final class FanOut extends StandIn {
    static final String NAME = "hendelse-endpoints";

    private static final int SOUND = 180;
    private static final int HANGING = 20;
    private static final int WARM_UP_EVENTS = 30;
    private static final int EVENTS = 10;

    private final BlockingQueue<Long> arrivals = new LinkedBlockingQueue<>();

    FanOut() throws IOException {
        use((request, normally) -> {
            if (request.uri().getPath().equals("/hanging")) {
                new CountDownLatch(1).await();
            }
            return normally.get();
        });
    }

    @Override
    protected Answer answer(Request request) {
        arrivals.add(System.nanoTime());
        return new Answer(200, "");
    }

    Map<String, Double> run(String server) throws InterruptedException {
        Client hendelse = new Client(server + "/fan-out", "none");
        int threadsBefore = 0;
        for (int i = 0; i < SOUND + HANGING; i++) {
            threadsBefore = Integer.parseInt(hendelse.post("?url=" + url() + (i % 10 == 0 ? "/hanging" : "/sound"), "")
                    .body());
        }
        List<Double> millis = new ArrayList<>();
        int threads = 0;
        for (int event = -WARM_UP_EVENTS; event < EVENTS; event++) {
            long fired = System.nanoTime();
            threads = Math.max(threads, Integer.parseInt(hendelse.post("", "").body()));
            for (int i = 0; i < SOUND; i++) {
                long arrived = Optional.ofNullable(arrivals.poll(1, TimeUnit.MINUTES))
                        .orElseThrow(() -> new Refusal("An endpoint never got its event."));
                if (event >= 0) {
                    millis.add((arrived - fired) / 1e6);
                }
            }
            // One event a second.
            TimeUnit.NANOSECONDS.sleep(fired + TimeUnit.SECONDS.toNanos(1) - System.nanoTime());
        }
        Collections.sort(millis);
        return Map.of(
                "p50Millis",
                millis.get(millis.size() / 2),
                "p99Millis",
                millis.get(millis.size() * 99 / 100),
                "addedThreads",
                (double) threads - threadsBefore);
    }
}
