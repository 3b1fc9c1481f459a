package no.hendelse.it.support;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** The commands of a tour in the docs. */
public final class Tour {
    private Tour() {}

    /** Runs the README's against the node that has this home folder, and returns what they print. */
    public static String take(Path home, int port) throws IOException, InterruptedException {
        return take("README.md", home, port);
    }

    /** The same for the tour of another page. */
    public static String take(String page, Path home, int port) throws IOException, InterruptedException {
        String tour = Files.readString(Checkout.ROOT.resolve(page))
                .split("## Tour", 2)[1]
                .split("```(sh)?", 3)[1];
        return Shell.run(tour.replace(":9080", ":" + port).replace(".hendelse", "'" + home + "'"), Map.of());
    }
}
