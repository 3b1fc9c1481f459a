package no.hendelse.webapp.admission;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import jakarta.servlet.ReadListener;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import java.io.ByteArrayInputStream;
import java.util.Collections;
import java.util.Enumeration;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.hc.core5.http.NameValuePair;
import org.apache.hc.core5.net.WWWFormCodec;
import org.jspecify.annotations.Nullable;

/** A request whose body has been read, so that the container can give neither that nor a form's fields. */
final class ReadRequest extends HttpServletRequestWrapper {
    private static final String FORM = "application/x-www-form-urlencoded";

    private final Supplier<byte[]> body;
    private @Nullable Map<String, String[]> parameters;

    ReadRequest(HttpServletRequest request, Supplier<byte[]> body) {
        super(request);
        this.body = body;
    }

    @Override
    public ServletInputStream getInputStream() {
        ByteArrayInputStream bytes = new ByteArrayInputStream(body.get());
        return new ServletInputStream() {
            @Override
            public int read() {
                return bytes.read();
            }

            @Override
            public int read(byte[] into, int offset, int length) {
                return bytes.read(into, offset, length);
            }

            @Override
            public boolean isFinished() {
                return bytes.available() == 0;
            }

            @Override
            public boolean isReady() {
                return true;
            }

            @Override
            public void setReadListener(ReadListener listener) {
                throw new IllegalStateException("The body has been read already");
            }
        };
    }

    @Override
    public Map<String, String[]> getParameterMap() {
        if (parameters == null) {
            boolean isForm = requireNonNullElse(getContentType(), "")
                    .toLowerCase(Locale.ROOT)
                    .startsWith(FORM);
            String fields =
                    requireNonNullElse(getQueryString(), "") + "&" + (isForm ? new String(body.get(), UTF_8) : "");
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
