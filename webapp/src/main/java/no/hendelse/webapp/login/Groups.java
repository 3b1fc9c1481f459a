package no.hendelse.webapp.login;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns what an OpenID provider says of a person into a role. */
record Groups(String claim, String operators, String viewers) {
    private static final int MOST_NAMED = 20;

    /** Whether the person is an operator, and not just a viewer. */
    boolean isOperator(Map<String, Object> claims) throws SignOnRefusal {
        Object sent = claims.get(claim);
        List<String> groups = (sent instanceof List<?> several ? several.stream() : Stream.ofNullable(sent))
                .map(String::valueOf)
                .toList();
        if (!has(groups, operators) && !has(groups, viewers)) {
            throw new SignOnRefusal(
                    403,
                    "Your account is in neither the operators' group, " + operators + ", nor the viewers', " + viewers
                            + ". " + whatCame(groups, claims));
        }
        return has(groups, operators);
    }

    /** Keycloak sends a group's path, which for one at the top is its name after a slash. */
    private static boolean has(List<String> groups, String wanted) {
        return groups.contains(wanted) || groups.contains("/" + wanted);
    }

    private String whatCame(List<String> groups, Map<String, Object> claims) {
        if (!groups.isEmpty()) {
            return "The provider sent these groups: "
                    + groups.stream().limit(MOST_NAMED).collect(Collectors.joining(", "))
                    + (groups.size() > MOST_NAMED ? " and " + (groups.size() - MOST_NAMED) + " more." : ".");
        }
        if (claims.containsKey("hasgroups")
                || (claims.get("_claim_names") instanceof Map<?, ?> elsewhere && elsewhere.containsKey(claim))) {
            return "Entra left your groups out, because you are in too many. An administrator can have it send only the groups that are assigned to this application.";
        }
        return "The provider sent no groups in the claim '" + claim + "'.";
    }
}
