package no.hendelse.it.support;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;

/** The project that is being tested. */
public final class Checkout {
    public static final Path ROOT =
            Path.of(System.getProperty("checkout", "..")).toAbsolutePath().normalize();

    private Checkout() {}

    /** An empty folder, which stays until the next run so that its logs can be read. */
    public static Path scratch(String name) throws IOException {
        Path folder = ROOT.resolve("webapp/target/it").resolve(name);
        FileUtils.deleteDirectory(folder.toFile());
        return Files.createDirectories(folder);
    }

    public static File jarOf(Class<?> type) {
        return new File(URI.create(
                type.getProtectionDomain().getCodeSource().getLocation().toString()));
    }
}
