package no.hendelse.console.pages;

import jakarta.faces.component.UIComponent;
import jakarta.faces.context.FacesContext;
import jakarta.faces.context.FacesContextFactory;
import jakarta.faces.context.FacesContextWrapper;
import jakarta.faces.context.ResponseWriter;
import jakarta.faces.context.ResponseWriterWrapper;
import jakarta.faces.lifecycle.Lifecycle;
import jakarta.servlet.ServletRequest;
import java.io.IOException;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The pages' content security policy, which admits only the scripts that components write. PrimeFaces has a switch for
 * that, but it would also change the host's own pages.
 */
public class ScriptNonce extends FacesContextFactory {
    private static final String NONCE = ScriptNonce.class.getName();

    public ScriptNonce(FacesContextFactory wrapped) {
        super(wrapped);
    }

    /** Draws this request's nonce. Styles may be inline, since PrimeFaces writes them into its markup. */
    static String policy(ServletRequest request) {
        String nonce = UUID.randomUUID().toString();
        request.setAttribute(NONCE, nonce);
        return "default-src 'none'; script-src 'nonce-" + nonce
                + "'; style-src 'self' 'unsafe-inline'; img-src 'self' data:;"
                + " font-src 'self'; connect-src 'self'; form-action 'self'; frame-ancestors 'none'; base-uri 'none'";
    }

    @Override
    public FacesContext getFacesContext(Object context, Object request, Object response, Lifecycle lifecycle) {
        FacesContext faces = getWrapped().getFacesContext(context, request, response, lifecycle);
        return request instanceof ServletRequest servlet && servlet.getAttribute(NONCE) instanceof String nonce
                ? new OurPage(faces, nonce)
                : faces;
    }

    private static final class OurPage extends FacesContextWrapper {
        private final String nonce;

        OurPage(FacesContext wrapped, String nonce) {
            super(wrapped);
            this.nonce = nonce;
            setCurrentInstance(this);
        }

        @Override
        public void setResponseWriter(ResponseWriter writer) {
            super.setResponseWriter(writer instanceof Signing ? writer : new Signing(writer, nonce));
        }
    }

    private static final class Signing extends ResponseWriterWrapper {
        private final String nonce;

        Signing(ResponseWriter wrapped, String nonce) {
            super(wrapped);
            this.nonce = nonce;
        }

        @Override
        public void startElement(String name, @Nullable UIComponent component) throws IOException {
            super.startElement(name, component);
            if (name.equals("script")) {
                writeAttribute("nonce", nonce, null);
            }
        }
    }
}
