package no.hendelse.bus.bridge;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;

/**
 * Where a broker is, and how to log in.
 *
 * @param servers each as {@code host:port}
 * @param path without its first slash, such as RabbitMQ's virtual host
 * @param properties the URL's query, for the client
 * @param trusted a PEM file with the certificates to trust, in place of the JVM's
 */
public record BrokerUrl(
        String scheme,
        boolean tls,
        List<String> servers,
        String path,
        Optional<String> user,
        Optional<String> password,
        Map<String, String> properties,
        Optional<Path> trusted,
        Optional<OwnKey> keyStore) {

    /** A PKCS #12 file with the client's own key and certificate. */
    public record OwnKey(Path file, String password) {
        @Override
        public String toString() {
            return file.toString();
        }
    }

    /** The certificates in {@link #trusted}. */
    public Optional<KeyStore> trustStore() throws GeneralSecurityException, IOException {
        if (trusted.isEmpty()) {
            return Optional.empty();
        }
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        try (InputStream file = Files.newInputStream(trusted.get())) {
            for (Certificate one : CertificateFactory.getInstance("X.509").generateCertificates(file)) {
                store.setCertificateEntry("trusted-" + store.size(), one);
            }
        }
        return Optional.of(store);
    }

    /** Those that trust {@link #trusted}, or else what the JVM does. The client must check the host's name. */
    public TrustManager[] trustManagers() throws GeneralSecurityException, IOException {
        TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        factory.init(trustStore().orElse(null));
        return factory.getTrustManagers();
    }

    /** Those of {@link #keyStore}, or none. */
    public KeyManager[] keyManagers() throws GeneralSecurityException, IOException {
        if (keyStore.isEmpty()) {
            return new KeyManager[0];
        }
        char[] secret = keyStore.get().password().toCharArray();
        KeyManagerFactory factory = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        factory.init(KeyStore.getInstance(keyStore.get().file().toFile(), secret), secret);
        return factory.getKeyManagers();
    }

    /** With both {@link #keyManagers} and {@link #trustManagers}. */
    public SSLContext sslContext() throws GeneralSecurityException, IOException {
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keyManagers(), trustManagers(), null);
        return context;
    }

    /** Without the login and the properties, which may be secrets. */
    @Override
    public String toString() {
        return scheme + (tls ? "s" : "") + "://" + String.join(",", servers) + (path.isEmpty() ? "" : "/" + path);
    }
}
