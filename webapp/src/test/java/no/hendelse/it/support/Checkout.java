package no.hendelse.it.support;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.jboss.shrinkwrap.api.exporter.ZipExporter;
import org.jboss.shrinkwrap.api.spec.WebArchive;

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

    /** A folder that the launcher takes for a checkout, with this WAR. Without the application's features, but for those named, it starts in half the time. */
    public static Path withWar(String name, WebArchive war, String... features) throws IOException {
        Path folder = scratch(name);
        Path target = Files.createDirectories(folder.resolve("webapp/target"));
        String dropped = Stream.of(
                        "appSecurity", "batch", "faces", "mail", "mpOpenAPI", "mpTelemetry", "persistence", "restfulWS")
                .filter(feature -> !List.of(features).contains(feature))
                .collect(Collectors.joining("|"));
        Files.writeString(
                folder.resolve("server.xml"),
                Files.readString(ROOT.resolve("server.xml")).replaceAll("<feature>(" + dropped + ")-.*", ""));
        Files.createSymbolicLink(target.resolve("liberty"), ROOT.resolve("webapp/target/liberty"));
        war.as(ZipExporter.class).exportTo(target.resolve("hendelse.war").toFile());
        return folder;
    }

    public static File jarOf(Class<?> type) {
        return new File(URI.create(
                type.getProtectionDomain().getCodeSource().getLocation().toString()));
    }

    public static File driver() {
        return jarOf(org.postgresql.Driver.class);
    }
}
