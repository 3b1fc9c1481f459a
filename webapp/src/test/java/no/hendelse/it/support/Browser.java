package no.hendelse.it.support;

import java.io.IOException;
import java.util.Map;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.FormElement;

/** Follows links and submits forms, with cookies and without scripts. */
public final class Browser {
    private final org.jsoup.Connection session =
            Jsoup.newSession().ignoreHttpErrors(true).ignoreContentType(true);
    private final String url;

    public Browser(String url) {
        this.url = url;
    }

    public Browser(String url, javax.net.ssl.SSLContext tls) {
        this(url);
        session.sslContext(tls);
    }

    public Document open(String path) throws IOException {
        return session.newRequest(url + path).get();
    }

    public Document logIn(String path, String password) throws IOException {
        return press(open(path).expectFirst("button"), Map.of("username", "admin", "password", password));
    }

    /** Submits the button's form with these values typed in. */
    public Document press(Element button, Map<String, String> typed) throws IOException {
        FormElement form = (FormElement) button.closest("form");
        typed.forEach((name, value) -> form.expectFirst("[name='" + name + "']").val(value));
        org.jsoup.Connection request = session.newRequest(form.absUrl("action")).data(form.formData());
        return (button.hasAttr("name") ? request.data(button.attr("name"), "") : request).post();
    }
}
