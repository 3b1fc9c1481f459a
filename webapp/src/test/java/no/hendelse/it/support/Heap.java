package no.hendelse.it.support;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** The memory of a node's Liberty. */
public final class Heap {
    private Heap() {}

    /** The histogram collects garbage first, and its last line is the total. */
    public static long liveMegabytes(Path home) throws IOException, InterruptedException {
        String total = Shell.run(
                "\"$JCMD\" " + Files.readString(home.resolve("liberty.pid")) + " GC.class_histogram | tail -n 1",
                Map.of("JCMD", System.getProperty("java.home") + "/bin/jcmd"));
        return Long.parseLong(total.strip().replaceFirst(".*\\s", "")) >> 20;
    }
}
