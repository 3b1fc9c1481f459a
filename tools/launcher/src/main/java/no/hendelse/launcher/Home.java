package no.hendelse.launcher;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.InetAddress;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The folder with one stack's data, logs and secrets. One launcher at a time holds it. */
public final class Home implements AutoCloseable {
    private static final String SECRETS = "secrets.env";
    private static final String PORTS = "ports.env";
    private static final SecureRandom RANDOM = new SecureRandom();

    private final Path path;
    private final FileChannel lock;

    public Home(Path folder) throws IOException {
        path = privateFolder(folder.toAbsolutePath().normalize()).toRealPath();
        lock = FileChannel.open(file("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        // The system frees this lock when its holder dies, however it dies.
        if (lock.tryLock() == null) {
            lock.close();
            throw new Refusal("Another Hendelse is running in " + path
                    + ". Stop it, or set HENDELSE_HOME and HENDELSE_PORT for this one.");
        }
    }

    public Path path() {
        return path;
    }

    Path file(String name) {
        return path.resolve(name);
    }

    Path folder(String name) throws IOException {
        return privateFolder(file(name));
    }

    /** Generated the first time that it is asked for, and then kept. */
    String secret(String name, String prefix) throws IOException {
        return kept(SECRETS, name, () -> {
            byte[] bytes = new byte[name.endsWith("ADMIN_PASSWORD") ? 10 : 24];
            RANDOM.nextBytes(bytes);
            return prefix + HexFormat.of().formatHex(bytes);
        });
    }

    /** Picked the first time that it is asked for, and then kept, so that other nodes find the service again. */
    int port(String name) throws IOException {
        int port = Integer.parseInt(kept(PORTS, name, () -> String.valueOf(Ports.pick())));
        Ports.requireFree(
                InetAddress.getLoopbackAddress(),
                port,
                "Stop what uses it, or change " + name + " in " + file(PORTS) + ".");
        return port;
    }

    private String kept(String file, String name, Supplier<String> first) throws IOException {
        Map<String, String> values = read(file(file));
        if (!values.containsKey(name)) {
            values.put(name, first.get());
            write(file, values);
        }
        return requireNonNull(values.get(name));
    }

    /** Reads {@code NAME=value} lines. */
    public static Map<String, String> read(Path file) throws IOException {
        Map<String, String> values = new TreeMap<>();
        if (Files.exists(file)) {
            Files.readAllLines(file).stream()
                    .map(line -> line.split("=", 2))
                    .filter(pair -> pair.length == 2)
                    .forEach(pair -> values.put(pair[0].strip(), pair[1].strip()));
        }
        return values;
    }

    /** Writes {@code NAME=value} lines for the owner alone, whole or not at all. */
    void write(String name, Map<String, String> values) throws IOException {
        Path draft = Files.createTempFile(path, name, null);
        Files.write(
                draft,
                values.entrySet().stream()
                        .map(entry -> entry.getKey() + "=" + entry.getValue())
                        .toList(),
                StandardOpenOption.WRITE,
                StandardOpenOption.SYNC);
        Files.move(draft, file(name), StandardCopyOption.ATOMIC_MOVE);
    }

    /** Removes what an earlier start left at this path, if anything. */
    public static void delete(Path tree) throws IOException {
        if (Files.exists(tree)) {
            try (Stream<Path> files = Files.walk(tree)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            }
        }
    }

    private static Path privateFolder(Path folder) throws IOException {
        return Files.createDirectories(
                folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }
}
