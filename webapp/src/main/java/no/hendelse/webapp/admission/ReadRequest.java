package no.hendelse.webapp.admission;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import java.util.Collections;
import java.util.Enumeration;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import no.hendelse.http.RawBody;
import org.apache.hc.core5.http.NameValuePair;
import org.apache.hc.core5.net.WWWFormCodec;
import org.jspecify.annotations.Nullable;

/** A request whose body has been read, so that the container can no longer give a form's fields. */
final class ReadRequest extends HttpServletRequestWrapper {
    private static final String FORM = "application/x-www-form-urlencoded";

    private final RawBody body;
    private @Nullable Map<String, String[]> parameters;

    ReadRequest(HttpServletRequest request, RawBody body) {
        super(request);
        this.body = body;
    }

    @Override
    public Map<String, String[]> getParameterMap() {
        if (parameters == null) {
            boolean isForm = requireNonNullElse(getContentType(), "")
                    .toLowerCase(Locale.ROOT)
                    .startsWith(FORM);
            String fields =
                    requireNonNullElse(getQueryString(), "") + "&" + (isForm ? new String(body.bytes(), UTF_8) : "");
            parameters = WWWFormCodec.parse(fields, UTF_8).stream()
                    .collect(Collectors.groupingBy(
                            NameValuePair::getName,
                            Collectors.collectingAndThen(
                                    Collectors.mapping(
                                            field -> requireNonNullElse(field.getValue(), ""), Collectors.toList()),
                                    values -> values.toArray(String[]::new))));
        }
        return parameters;
    }

    @Override
    public @Nullable String getParameter(String name) {
        String[] values = getParameterValues(name);
        return values == null ? null : values[0];
    }

    @Override
    public String @Nullable [] getParameterValues(String name) {
        return getParameterMap().get(name);
    }

    @Override
    public Enumeration<String> getParameterNames() {
        return Collections.enumeration(getParameterMap().keySet());
    }
}
