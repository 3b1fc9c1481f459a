package no.hendelse.it.bridge;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import no.hendelse.bus.internal.errors.AttemptFailed;
import no.hendelse.launcher.Home;

/** A self-signed certificate for the name {@code localhost} and no address, in the forms that the brokers take. */
final class Localhost {
    static final String STORE_PASSWORD = "store-password";
    static final Path FOLDER = Path.of("target/brokers/certificate").toAbsolutePath();
    static final Path STORE = FOLDER.resolve("localhost.p12");
    static final Path CERTIFICATE = FOLDER.resolve("certificate.pem");
    static final Path KEY = FOLDER.resolve("key.pem");

    static {
        AttemptFailed.unchecked(Localhost::create);
    }

    private Localhost() {}

    private static Path create() throws Exception {
        Home.delete(FOLDER);
        Files.createDirectories(FOLDER);
        List<String> command = new ArrayList<>(
                List.of(System.getProperty("java.home") + "/bin/keytool", "-keystore", STORE.toString()));
        command.addAll(
                List.of(("-genkeypair -alias own -keyalg EC -dname CN=localhost -ext san=dns:localhost -storepass "
                                + STORE_PASSWORD)
                        .split(" ")));
        assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
        KeyStore store = KeyStore.getInstance(STORE.toFile(), STORE_PASSWORD.toCharArray());
        Files.writeString(
                CERTIFICATE, pem("CERTIFICATE", store.getCertificate("own").getEncoded()));
        return Files.writeString(
                KEY,
                pem(
                        "PRIVATE KEY",
                        store.getKey("own", STORE_PASSWORD.toCharArray()).getEncoded()));
    }

    private static String pem(String kind, byte[] bytes) {
        return "-----BEGIN " + kind + "-----\n"
                + Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(bytes) + "\n-----END " + kind + "-----\n";
    }
}
