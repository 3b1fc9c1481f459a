package no.hendelse.console.pages;

import jakarta.annotation.PostConstruct;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import java.util.stream.Stream;
import no.hendelse.bus.Environment;
import no.hendelse.bus.operations.Connections;
import no.hendelse.bus.operations.OperatorLog;
import no.hendelse.bus.support.DataSources;
import no.hendelse.bus.support.Setting;
import no.hendelse.console.Roles;
import no.hendelse.http.Problem;
import org.jspecify.annotations.Nullable;

/** What every page shows around its content. */
@Named("hendelse")
@RequestScoped
public class Console {
    @Inject
    Connections connections;

    @Inject
    OperatorLog log;

    private boolean databaseUp;
    private OperatorLog.@Nullable Entry outcome;

    public record Tab(String page, String label) {}

    public List<Tab> getTabs() {
        return Stream.of(
                        new Tab("", "Overview"),
                        new Tab("dead-letters", "Dead letters"),
                        new Tab("deliveries", "Deliveries"),
                        new Tab("events", "Events"),
                        new Tab("subscribers", "Subscribers"),
                        new Tab("endpoints", "Endpoints"),
                        new Tab("jobs", "Jobs"),
                        new Tab("backfills", "Backfills"),
                        new Tab("catalog", "Catalog"),
                        new Tab("log", "Operator log"),
                        new Tab("tokens", "Tokens"))
                .filter(tab -> !tab.page().equals("tokens") || (isOperator() && TokensPage.isOffered()))
                .toList();
    }

    /** The tab that this page is under. */
    public String getTab() {
        return switch (Parameters.page()) {
            case "event" -> "events";
            case "endpoint" -> "endpoints";
            case "replays" -> "dead-letters";
            case "rebuilds" -> "backfills";
            case "latency" -> "subscribers";
            case "warnings" -> "";
            default -> Parameters.page();
        };
    }

    public String getEnvironment() {
        return Environment.current().id();
    }

    /** Empty for a host with one database, which never hears of environments. */
    public List<String> getEnvironments() {
        List<Environment> environments = DataSources.environments();
        return environments.size() == 1
                ? List.of()
                : environments.stream().map(Environment::id).toList();
    }

    /** Asked first, since a query to a database that has stalled would keep the page from saying so. */
    public boolean isDatabaseUp() {
        return databaseUp;
    }

    @PostConstruct
    void askOnce() {
        databaseUp = connections.isDatabaseUp();
        if (databaseUp) {
            ConsolePage.refusalOf(() ->
                    outcome = Parameters.find("done").flatMap(log::withTicket).orElse(null));
        }
    }

    void requireDatabase() {
        if (!databaseUp) {
            throw new Problem(503, "Confirm it again when the database is back.");
        }
    }

    public String getUser() {
        return Parameters.request().getUserPrincipal().getName();
    }

    public boolean isOperator() {
        return Parameters.request().isUserInRole(Roles.OPERATOR);
    }

    /** Where the host logs out on a POST, if it has said. */
    public @Nullable String getLogoutPath() {
        return Setting.named("console.logout.path").find().orElse(null);
    }

    /** What the action that led here has done. The text comes from the log, so a link cannot put words on the page. */
    public OperatorLog.@Nullable Entry getOutcome() {
        return outcome;
    }
}
