package no.hendelse.console.pages;

import jakarta.faces.context.FacesContext;
import jakarta.faces.event.PhaseEvent;
import jakarta.faces.event.PhaseId;
import jakarta.faces.event.PhaseListener;
import jakarta.servlet.http.HttpServletResponse;

/** A host's Faces servlet may also answer to {@code /faces/*} or {@code *.jsf}. Those routes skip the role check, so they are shut. */
public class NoBackDoor implements PhaseListener {
    static final String CHECKED = NoBackDoor.class.getName();
    private static final long serialVersionUID = 1L;

    @Override
    public PhaseId getPhaseId() {
        return PhaseId.RESTORE_VIEW;
    }

    @Override
    public void afterPhase(PhaseEvent event) {
        FacesContext faces = event.getFacesContext();
        if (faces.getViewRoot() != null
                && String.valueOf(faces.getViewRoot().getViewId()).contains(PageMappings.OVERVIEW)
                && !faces.getExternalContext().getRequestMap().containsKey(CHECKED)) {
            faces.getExternalContext().setResponseStatus(HttpServletResponse.SC_NOT_FOUND);
            faces.responseComplete();
        }
    }
}
