package no.hendelse.webapp.login;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class GroupsTest {
    private static final Groups GROUPS = new Groups("groups", "hendelse-operator", "hendelse-viewer");

    @Test
    void aGroupCountsByItsNameOrItsPathAtTheTop() throws SignOnRefusal {
        assertThat(GROUPS.isOperator(Map.of("groups", List.of("hendelse-viewer", "/hendelse-operator"))))
                .isTrue();
        assertThat(GROUPS.isOperator(Map.of("groups", "hendelse-operator"))).isTrue();
        assertThat(GROUPS.isOperator(Map.of("groups", List.of("/hendelse-viewer"))))
                .isFalse();
    }

    @Test
    void aRefusalSaysWhatCame() {
        Map<Map<String, Object>, String> refusals = Map.of(
                Map.of("groups", List.of("/sales/hendelse-operator", "staff")),
                        "these groups: /sales/hendelse-operator, staff.",
                Map.of("_claim_names", Map.of("groups", "src1")), "you are in too many",
                Map.of("hasgroups", true), "you are in too many",
                Map.of("roles", List.of("hendelse-operator")), "no groups in the claim 'groups'");

        assertThat(refusals)
                .allSatisfy((claims, words) ->
                        assertThatThrownBy(() -> GROUPS.isOperator(claims)).hasMessageContaining(words));
    }
}
