package no.hendelse.it.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Map;
import java.util.UUID;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** A self-signed certificate for loopback, in a store that serves as both key store and trust store. */
public record Certificate(Path store, String password) {
    public static Certificate create(Path folder) throws IOException, InterruptedException {
        Certificate made =
                new Certificate(folder.resolve("tls.p12"), UUID.randomUUID().toString());
        Shell.run(
                "\"$KEYTOOL\" -genkeypair -keyalg EC -dname CN=localhost -ext san=ip:127.0.0.1,dns:localhost"
                        + " -keystore \"$STORE\" -storepass \"$PASSWORD\"",
                Map.of(
                        "KEYTOOL", System.getProperty("java.home") + "/bin/keytool",
                        "STORE", made.store().toString(),
                        "PASSWORD", made.password()));
        return made;
    }

    public SSLContext context() throws IOException, GeneralSecurityException {
        KeyStore keys = KeyStore.getInstance(store.toFile(), password.toCharArray());
        KeyManagerFactory own = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        own.init(keys, password.toCharArray());
        TrustManagerFactory trusted = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trusted.init(keys);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(own.getKeyManagers(), trusted.getTrustManagers(), null);
        return context;
    }

    /** Makes a JVM trust it. */
    public String trustOptions() {
        return "-Djavax.net.ssl.trustStore=" + store + " -Djavax.net.ssl.trustStorePassword=" + password;
    }

    /** As the parameters of an Artemis URL, for a {@code key} or a {@code trust} store. */
    public String artemisParameters(String kind) {
        return "sslEnabled=true&" + kind + "StorePath="
                + URLEncoder.encode(store.toString(), UTF_8).replace("+", "%20") + "&" + kind + "StorePassword="
                + password;
    }
}
