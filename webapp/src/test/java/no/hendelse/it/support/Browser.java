package no.hendelse.it.support;

import java.io.IOException;
import java.util.Map;
import javax.net.ssl.SSLContext;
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

    public Document open(String path) throws IOException {
        return session.newRequest(url + path).get();
    }

    public Document follow(Document page, String link) throws IOException {
        return session.newRequest(page.expectFirst(link).absUrl("href")).get();
    }

    public Document logIn(String path, String password) throws IOException {
        return press(open(path).expectFirst("button"), Map.of("username", "admin", "password", password));
    }

    /** Presses the button of the page that previews an action. */
    public Document confirm(Document preview, String reason) throws IOException {
        return press(preview.getElementById("confirm:go"), Map.of("reason", reason));
    }

    /** Submits the button's form with these values typed in. */
    public Document press(Element button, Map<String, String> typed) throws IOException {
        FormElement form = (FormElement) button.closest("form");
        typed.forEach((name, value) -> form.expectFirst("[name='" + name + "']").val(value));
        org.jsoup.Connection request = session.newRequest(form.absUrl("action")).data(form.formData());
        if (button.nameIs("button") && button.hasAttr("name")) {
            request.data(button.attr("name"), button.val());
        }
        return form.attr("method").equalsIgnoreCase("post") ? request.post() : request.get();
    }
}
