package no.hendelse.it.support;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** The commands of the README's tour. */
public final class Tour {
    private Tour() {}

    /** Runs them against the node that has this home folder, and returns what they print. */
    public static String take(Path home, int port) throws IOException, InterruptedException {
        String tour = Files.readString(Checkout.ROOT.resolve("README.md"))
                .split("## Tour", 2)[1]
                .split("```(sh)?", 3)[1];
        return Shell.run(tour.replace(":9080", ":" + port).replace(".hendelse", "'" + home + "'"), Map.of());
    }
}
