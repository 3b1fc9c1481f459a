package no.hendelse.bus.internal.catalog;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.security.CodeSource;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import no.hendelse.bus.Subscriber;

/**
 * Finds the subscribers that CDI has skipped in silence, because they use a type that the server lacks. Such a subscriber would get no
 * events. CDI cannot be asked for them, so this reads the class files. It sees only folders and archives on disk, which WildFly's are not.
 */
final class SkippedSubscribers {
    private static final Logger LOG = Logger.getLogger(SkippedSubscribers.class.getName());
    private static final String MARK = Subscriber.class.descriptorString();

    private final ClassLoader application = Subscriber.class.getClassLoader();
    private final Set<String> archives = ConcurrentHashMap.newKeySet();

    /** Notes the archive of a class that CDI has found. */
    void lookBeside(Class<?> found) {
        CodeSource source = found.getProtectionDomain().getCodeSource();
        URL location = source == null ? null : source.getLocation();
        if (application.equals(found.getClassLoader())
                && location != null
                && location.getProtocol().equals("file")) {
            archives.add(location.toString());
        }
    }

    void refuseAny() {
        for (String location : archives) {
            try {
                // Servers differ in whether they escape a space.
                Path archive = Path.of(new URI(location.replace(" ", "%20")));
                try (FileSystem zip = Files.isDirectory(archive) ? null : FileSystems.newFileSystem(archive)) {
                    checkAllIn(zip == null ? archive : zip.getPath("/"));
                }
            } catch (IOException | URISyntaxException | ProviderNotFoundException e) {
                LOG.log(Level.FINE, "Cannot look for skipped subscribers in " + location, e);
            }
        }
    }

    private void checkAllIn(Path root) throws IOException {
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file :
                    files.filter(path -> path.toString().endsWith(".class")).toList()) {
                if (Files.readString(file, ISO_8859_1).contains(MARK)) {
                    check(root.relativize(file)
                            .toString()
                            .replaceAll("[/\\\\]", ".")
                            .replaceAll("^WEB-INF\\.classes\\.|\\.class$", ""));
                }
            }
        }
    }

    @SuppressWarnings("ReturnValueIgnored") // Asking for the members loads their types.
    private void check(String name) {
        try {
            Class<?> type = Class.forName(name, false, application);
            type.getDeclaredMethods();
            type.getDeclaredFields();
            type.getDeclaredConstructors();
        } catch (NoClassDefFoundError missing) {
            throw new Mistake("The subscriber " + name
                    + " would get no events, since it uses a type that this server lacks: " + missing.getMessage()
                    + ". Remove that type from the class, or add its feature or its jar");
        } catch (ClassNotFoundException elsewhere) {
            // The file is not on the class path under that name.
        }
    }
}
