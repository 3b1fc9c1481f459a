package no.hendelse.console.pages;

import jakarta.faces.webapp.FacesServlet;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;
import jakarta.servlet.ServletRegistration;
import jakarta.servlet.annotation.WebListener;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.Stream;

/** Gives the pages their addresses, on the host's Faces servlet if it has one, and puts {@link PageFilter} before each. */
@WebListener
public class PageMappings implements ServletContextListener {
    static final String OVERVIEW = "/platform/event-bus";

    /** Those below the overview. */
    static final List<String> PAGES = List.of(
            "dead-letters",
            "deliveries",
            "events",
            "event",
            "subscribers",
            "latency",
            "endpoints",
            "endpoint",
            "jobs",
            "backfills",
            "replays",
            "rebuilds",
            "catalog",
            "log",
            "tokens",
            "warnings",
            "confirm");

    @Override
    public void contextInitialized(ServletContextEvent event) {
        ServletContext context = event.getServletContext();
        ServletRegistration faces = context.getServletRegistrations().values().stream()
                .filter(servlet -> FacesServlet.class.getName().equals(servlet.getClassName()))
                .map(ServletRegistration.class::cast)
                .findFirst()
                .orElseGet(() -> context.addServlet("FacesServlet", FacesServlet.class));
        List<String> paths = Stream.concat(Stream.of(OVERVIEW), PAGES.stream().map(page -> OVERVIEW + "/" + page))
                .toList();
        // Styles and scripts need a wildcard. One more than the host's own would be a way around its constraints.
        if (faces.getMappings().stream().noneMatch(pattern -> pattern.contains("*"))) {
            faces.addMapping("*.xhtml");
        }
        // One by one, since a pattern that is already mapped would make a joint call map none.
        paths.forEach(faces::addMapping);
        context.addFilter(PageFilter.class.getName(), PageFilter.class)
                .addMappingForUrlPatterns(
                        EnumSet.of(DispatcherType.REQUEST),
                        true,
                        paths.stream()
                                .flatMap(path -> Stream.of(path, path + ".xhtml"))
                                .toArray(String[]::new));
    }
}
