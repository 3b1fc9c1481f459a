package no.hendelse.console.pages;

import jakarta.faces.webapp.FacesServlet;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;
import jakarta.servlet.ServletRegistration;
import jakarta.servlet.annotation.WebListener;
import java.util.stream.Stream;

/** Gives the pages their addresses, on the host's Faces servlet if it has one. */
@WebListener
public class PageMappings implements ServletContextListener {
    static final String OVERVIEW = "/platform/event-bus";
    static final String DEAD_LETTERS = "/platform/event-bus/dead-letters";

    @Override
    public void contextInitialized(ServletContextEvent event) {
        ServletContext context = event.getServletContext();
        ServletRegistration faces = context.getServletRegistrations().values().stream()
                .filter(servlet -> FacesServlet.class.getName().equals(servlet.getClassName()))
                .map(ServletRegistration.class::cast)
                .findFirst()
                .orElseGet(() -> context.addServlet("FacesServlet", FacesServlet.class));
        // One by one, since a pattern that is already mapped would make a joint call map none.
        Stream.of("*.xhtml", OVERVIEW, DEAD_LETTERS).forEach(faces::addMapping);
    }
}
