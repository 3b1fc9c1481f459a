package no.hendelse.it.support;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import javax.net.ssl.SSLContext;
import org.jsoup.Connection.Method;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.FormElement;

/** Follows links and submits forms, with cookies and without scripts. */
public final class Browser {
    private final org.jsoup.Connection session =
            Jsoup.newSession().ignoreHttpErrors(true).ignoreContentType(true);
    private final String url;

    public Browser(String url, SSLContext tls) {
        this.url = url;
        session.sslContext(tls);
    }

    public Document open(String path) {
        return load(session.newRequest(url + path));
    }

    public Document follow(Document page, String link) {
        return load(session.newRequest(page.expectFirst(link).absUrl("href")));
    }

    public void logOut() {
        press(open("/platform/event-bus").expectFirst("header button"), Map.of());
    }

    /** Another browser with a copy of this one's cookies, on this or another node. */
    public Browser copyTo(String otherUrl, SSLContext tls) {
        Browser copy = new Browser(otherUrl, tls);
        session.cookieStore().getCookies().forEach(cookie -> copy.session.cookie(cookie.getName(), cookie.getValue()));
        return copy;
    }

    public Document logIn(String path, String password) {
        return press(open(path).expectFirst("button"), Map.of("username", "admin", "password", password));
    }

    /** Presses the button of the page that previews an action. */
    public Document confirm(Document preview, String reason) {
        return press(preview.getElementById("go"), Map.of("reason", reason));
    }

    /** Submits the button's form with these values typed in. */
    public Document press(Element button, Map<String, String> typed) {
        FormElement form = (FormElement) button.closest("form");
        typed.forEach((name, value) -> form.expectFirst("[name='" + name + "']").val(value));
        org.jsoup.Connection request = session.newRequest(form.absUrl("action")).data(form.formData());
        if (button.nameIs("button") && button.hasAttr("name")) {
            request.data(button.attr("name"), button.val());
        }
        return load(request.method(form.attr("method").equalsIgnoreCase("post") ? Method.POST : Method.GET));
    }

    private static Document load(org.jsoup.Connection request) {
        try {
            return request.execute().parse();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
