package no.hendelse.platform;

import java.net.URI;
import no.hendelse.bus.support.Setting;

/** The address by which the outside world reaches the application. */
public final class PublicUrl {
    private PublicUrl() {}

    /** The path starts with a slash. */
    public static URI of(String path) {
        return URI.create(Setting.named("public.url")
                        .findUrl()
                        .map(URI::toString)
                        .orElseGet(() -> "http://localhost:"
                                + Setting.named("port").find().orElse("9080"))
                + path);
    }
}
