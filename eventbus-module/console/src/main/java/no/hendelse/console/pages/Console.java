package no.hendelse.console.pages;

import jakarta.enterprise.context.RequestScoped;
import jakarta.faces.context.FacesContext;
import jakarta.inject.Named;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import no.hendelse.bus.Environment;
import no.hendelse.bus.support.DataSources;
import no.hendelse.bus.support.Setting;
import no.hendelse.console.Roles;
import org.jspecify.annotations.Nullable;

/** What every page shows around its content. */
@Named("hendelse")
@RequestScoped
public class Console {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss 'UTC'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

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

    public boolean isOperator() {
        return FacesContext.getCurrentInstance().getExternalContext().isUserInRole(Roles.OPERATOR);
    }

    /** Where the host logs out on a POST, if it has said. */
    public @Nullable String getLogoutPath() {
        return Setting.named("console.logout.path").find().orElse(null);
    }

    public String time(@Nullable Instant instant) {
        return instant == null ? "" : TIME.format(instant);
    }

    public String count(long number, String one, String many) {
        return number + " " + (number == 1 ? one : many);
    }
}
