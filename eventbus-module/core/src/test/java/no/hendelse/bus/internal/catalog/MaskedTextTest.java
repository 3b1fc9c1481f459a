package no.hendelse.bus.internal.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import no.hendelse.bus.Personal;
import org.junit.jupiter.api.Test;

class MaskedTextTest {
    record User(@Personal String name) {}

    private static String masked(String name, String text) {
        return new Masking(new Contents("{\"name\":\"" + name + "\"}", null), Optional.of(User.class), Optional.empty())
                .text(text);
    }

    @Test
    void aLongerWordThatHasAPersonalValueInItStaysWhole() {
        assertThat(masked("clerk", "clerk may not call clerksOnly or subclerk"))
                .isEqualTo("*** may not call clerksOnly or subclerk");
        assertThat(masked("Åse", "Åsen, Åse")).isEqualTo("Åsen, ***");
    }

    @Test
    void aValueIsStillHiddenWhereNoSpaceSetsItApart() {
        assertThat(masked("clerk", "user_clerk clerk7 a\\nclerk u%3Dclerk")).isEqualTo("user_*** ***7 a\\n*** u%3D***");
        assertThat(masked("Anna", "userAnna")).isEqualTo("user***");
        assertThat(masked("Anna Berg", "Anna Bergs konto")).isEqualTo("***s konto");
        assertThat(masked("91234567", "+4791234567")).isEqualTo("+47***");
        assertThat(masked("张三丰", "用户张三丰不存在")).isEqualTo("用户***不存在");
    }

    record Named(@Personal String first, @Personal String last) {}

    @Test
    void aNameIsHiddenInCamelCaseInTheGenitiveAndJoinedToAnother() {
        Masking masking = new Masking(
                new Contents("{\"first\":\"anna\",\"last\":\"berg\"}", null),
                Optional.of(Named.class),
                Optional.empty());

        assertThat(masked("Anna", "userAnnaNotFound, Annas konto")).isEqualTo("user***NotFound, ***s konto");
        assertThat(masking.text("annaberg@example.com, iceberg")).isEqualTo("***@example.com, iceberg");
    }
}
