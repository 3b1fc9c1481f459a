package no.hendelse.bus.endpoints;

import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.stream.Stream;
import no.hendelse.bus.operations.InvalidRequest;
import no.hendelse.bus.support.Setting;
import no.hendelse.http.Networks;

/** Where a request may go: to public addresses over HTTPS, and anywhere in the networks that the setting allows. */
record Reach(Networks allowed) {
    private static final Setting ALLOWED = Setting.named("endpoint.allowed.networks");

    private static final Networks UNICAST = Networks.parse("0.0.0.0/0, 2000::/3");

    /** IANA's special-purpose ranges in those. 2001::/23 and 2002::/16 can wrap any IPv4 address, and 168.63.129.16 is Azure's host. */
    private static final Networks SPECIAL = Networks.parse("""
            0.0.0.0/8, 10.0.0.0/8, 100.64.0.0/10, 127.0.0.0/8, 168.63.129.16, 169.254.0.0/16, 172.16.0.0/12, 192.0.0.0/24,
            192.0.2.0/24, 192.88.99.0/24, 192.168.0.0/16, 198.18.0.0/15, 198.51.100.0/24, 203.0.113.0/24, 224.0.0.0/3,
            2001::/23, 2001:db8::/32, 2002::/16, 3fff::/20""");

    static Reach configured() {
        return new Reach(ALLOWED.find(Networks::parse).orElse(Networks.NONE));
    }

    boolean admits(String address, boolean tls) {
        return allowed.contains(address) || (tls && UNICAST.contains(address) && !SPECIAL.contains(address));
    }

    /** Refuses what is wrong without a look-up. A name is judged at each send, by the address that it has then. */
    URI check(String typed) {
        if (!typed.contains("://")) {
            throw new InvalidRequest("url must start with https://, as in https://example.com/hooks");
        }
        URI url;
        try {
            url = new URI(typed);
        } catch (URISyntaxException e) {
            throw new InvalidRequest("url is not valid: " + e.getReason());
        }
        if (url.getHost() == null
                || !String.valueOf(url.getScheme()).matches("(?i)https?")
                || url.getPort() > 65_535
                || url.getPort() == 0) {
            throw new InvalidRequest("url must be an address such as https://example.com/hooks");
        }
        if (url.getUserInfo() != null) {
            throw new InvalidRequest("url must not have a user or a password. Requests are signed instead");
        }
        String host = url.getHost().replaceAll("[\\[\\]]", "").replaceFirst("(?i)^localhost$", "127.0.0.1");
        if (Networks.isAddress(host) ? !admits(host, isTls(url)) : !isTls(url) && allowed.equals(Networks.NONE)) {
            throw new InvalidRequest("url is refused. " + refusal(url));
        }
        return URI.create(url.toASCIIString());
    }

    InetAddress resolve(URI url) throws IOException {
        return Stream.of(InetAddress.getAllByName(url.getHost()))
                .filter(address -> admits(address.getHostAddress(), isTls(url)))
                .findFirst()
                .orElseThrow(() -> new IOException(refusal(url)));
    }

    private static String refusal(URI url) {
        return (isTls(url)
                        ? url.getHost() + " is no public address, and is"
                        : "Without https, " + url.getHost() + " is")
                + " not reached unless it is in " + ALLOWED.variable();
    }

    private static boolean isTls(URI url) {
        return url.getScheme().equalsIgnoreCase("https");
    }
}
