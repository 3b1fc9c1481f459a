package no.hendelse.it.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One {@code ./run}, as a user starts it. */
public final class Run implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    /** Liberty starts sooner without the optimising compiler and the verifier. The JVM would then leave too little room for code. */
    static final String QUICK_START =
            "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=200m -XX:+UseSerialGC -Xmn160m -XX:MetaspaceSize=300m -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote";

    private final Process process;
    private final Path output;

    public Run(Map<String, String> variables, String... arguments) throws IOException {
        this(Stream.concat(Stream.of("./run"), Stream.of(arguments)).toList(), variables);
    }

    /** The launcher alone, on a folder that is laid out like a built checkout. */
    public static Run ofAnotherWar(Path checkout, Map<String, String> variables) throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return new Run(
                List.of(
                        java,
                        "-Xmx128m",
                        "-Dhendelse.checkout=" + checkout,
                        "-jar",
                        "tools/launcher/target/launcher.jar"),
                variables);
    }

    private Run(List<String> command, Map<String, String> variables) throws IOException {
        output = Files.createTempFile(
                Files.createDirectories(Path.of(variables.get("HENDELSE_HOME"))), "output", ".txt");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(Checkout.ROOT.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("HENDELSE_"));
        builder.environment().putAll(variables);
        builder.environment().put("JDK_JAVA_OPTIONS", "-XX:TieredStopAtLevel=1");
        builder.environment().put("JVM_ARGS", QUICK_START + " " + variables.getOrDefault("JVM_ARGS", ""));
        process = builder.start();
    }

    public Run awaitReady() {
        await().atMost(PATIENCE).until(() -> !process.isAlive() || output().contains("Ctrl-C"));
        assertThat(output()).contains("Ctrl-C");
        return this;
    }

    /** Returns what it printed. */
    public String awaitRefusal() {
        await().atMost(PATIENCE).until(() -> !process.isAlive() || output().contains("Ctrl-C"));
        assertThat(process.isAlive())
                .as("still running after printing %s", output())
                .isFalse();
        assertThat(process.exitValue()).isNotZero();
        return output();
    }

    public String output() {
        try {
            return Files.readString(output);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** What the launcher has started and not detached. */
    public List<ProcessHandle> children() {
        return process.descendants().toList();
    }

    public long pid() {
        return process.pid();
    }

    public void kill() {
        process.destroyForcibly().onExit().join();
    }

    @Override
    public void close() {
        process.destroy();
        await().atMost(PATIENCE).until(() -> !process.isAlive());
    }
}
