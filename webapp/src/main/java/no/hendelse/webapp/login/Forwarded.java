package no.hendelse.webapp.login;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import no.hendelse.bus.support.Setting;
import no.hendelse.http.Networks;

/** Makes a request tell the caller's own address and scheme, as far as trusted proxies vouch for them. web.xml puts it first. */
public class Forwarded extends HttpFilter {
    private static final long serialVersionUID = 1L;

    private final transient Networks trusted = trustedProxies();
    private final boolean servedOverTls = Setting.named("public.url")
            .findUrl()
            .filter(url -> url.getScheme().equalsIgnoreCase("https"))
            .isPresent();

    static Networks trustedProxies() {
        return Setting.named("trusted.proxies").find(Networks::parse).orElse(Networks.NONE);
    }

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        chain.doFilter(
                new HttpServletRequestWrapper(request) {
                    @Override
                    public String getRemoteAddr() {
                        return caller(request);
                    }

                    @Override
                    public boolean isSecure() {
                        return servedOverTls
                                || request.isSecure()
                                || (trusted.contains(request.getRemoteAddr())
                                        && values(request, "X-Forwarded-Proto").stream()
                                                .anyMatch("https"::equalsIgnoreCase));
                    }
                },
                response);
    }

    /** From the right, since each proxy appends whom it heard from and the caller can write anything before that. */
    private String caller(HttpServletRequest request) {
        List<String> hops = values(request, "X-Forwarded-For");
        String address = request.getRemoteAddr();
        for (int i = hops.size() - 1; i >= 0 && trusted.contains(address); i--) {
            // Some proxies add the port, which would make every connection a new caller.
            address = hops.get(i).replaceFirst("^([\\d.]+|\\[.*]):\\d+$", "$1").replaceAll("[\\[\\]]", "");
        }
        return address;
    }

    private static List<String> values(HttpServletRequest request, String header) {
        return Collections.list(request.getHeaders(header)).stream()
                .flatMap(line -> Stream.of(line.split(",")))
                .map(String::strip)
                .toList();
    }
}
