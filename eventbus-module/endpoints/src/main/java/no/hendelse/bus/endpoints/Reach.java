package no.hendelse.bus.endpoints;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.net.IDN;
import java.net.InetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import no.hendelse.bus.operations.InvalidRequest;
import no.hendelse.bus.support.Setting;
import no.hendelse.http.Domains;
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

    private static final Pattern AUTHORITY = Pattern.compile("([\\w.-]+|\\[[\\p{XDigit}:.]+])(?::(\\d{1,9}))?");
    private static final Pattern INTERNATIONAL_HOST =
            Pattern.compile("(\\w+://)(?=[^/?#:@]*\\P{ASCII})([^/?#:@]+)(?=[/?#:]|$)");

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
            url = new URI(inPunycode(typed));
        } catch (URISyntaxException e) {
            throw new InvalidRequest("url is not valid: " + e.getReason());
        }
        String authority = requireNonNullElse(url.getRawAuthority(), "");
        if (authority.contains("@")) {
            throw new InvalidRequest("url must not have a user or a password. Requests are signed instead");
        }
        Matcher parts = AUTHORITY.matcher(authority);
        if (!parts.matches() || !String.valueOf(url.getScheme()).matches("(?i)https?")) {
            throw new InvalidRequest("url must be an address such as https://example.com/hooks");
        }
        int port = parts.group(2) == null ? -1 : Integer.parseInt(parts.group(2));
        if (port > 65_535 || port == 0) {
            throw new InvalidRequest("url must have a port from 1 to 65535");
        }
        if (isTls(url) && authority.contains("_")) {
            throw new InvalidRequest(
                    "url has an underscore in its host name, which Java's TLS refuses. Give the host a name without one");
        }
        String host = hostOf(url).replaceFirst("(?i)^localhost$", "127.0.0.1");
        if (Networks.isAddress(host) ? !admits(host, isTls(url)) : !isTls(url) && allowed.equals(Networks.NONE)) {
            throw new InvalidRequest("url is refused. " + refusal(url));
        }
        return URI.create(url.toASCIIString());
    }

    private static String inPunycode(String typed) {
        Matcher host = INTERNATIONAL_HOST.matcher(typed);
        if (!host.lookingAt()) {
            return typed;
        }
        if (!Domains.isSafeToConvert(host.group(2))) {
            throw new InvalidRequest(
                    "url has a letter in its host name, such as ß, that must be given in its xn-- form");
        }
        try {
            return host.group(1) + IDN.toASCII(host.group(2), IDN.USE_STD3_ASCII_RULES) + typed.substring(host.end());
        } catch (IllegalArgumentException e) {
            throw new InvalidRequest("url has a host name that is no valid international domain name");
        }
    }

    /** Java's own {@code getHost} gives none for a name with an underscore, such as a container's. */
    static String hostOf(URI url) {
        return url.getRawAuthority().replaceFirst(":\\d*$", "").replaceAll("[\\[\\]]", "");
    }

    /** Those of its addresses that may be reached, of which there is at least one. */
    List<InetAddress> resolve(URI url) throws IOException {
        List<InetAddress> admitted = Stream.of(InetAddress.getAllByName(hostOf(url)))
                .filter(address -> admits(address.getHostAddress(), isTls(url)))
                .toList();
        if (admitted.isEmpty()) {
            throw new IOException(refusal(url));
        }
        return admitted;
    }

    private static String refusal(URI url) {
        return (isTls(url) ? hostOf(url) + " is no public address, and is" : "Without https, " + hostOf(url) + " is")
                + " not reached unless it is in " + ALLOWED.variable();
    }

    private static boolean isTls(URI url) {
        return url.getScheme().equalsIgnoreCase("https");
    }
}
