package no.hendelse.bus.endpoints;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueryMaskTest {
    private static final URI URL = URI.create("https://example.com/hooks?v=1&code=s3cr%2Ft%2Bk%C3%A9y%3D%3D&hushhush");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            <pre>Cannot POST /hooks?v=1&amp;code=s3cr%2Ft%2Bk%C3%A9y%3D%3D</pre> | <pre>Cannot POST /hooks?…</pre>
            {"url":"\\/hooks?v=1\\u0026code=s3cr"}         | {"url":"\\/hooks?…"}
            next=%2Fhooks%3Fv%3D1 was moved                | next=%2Fhooks?… was moved
            {"args":{"code":"s3cr\\/t+k\\u00e9y=="}}       | {"args":{"code":"***"}}
            The code s3cr/t+kéy== is wrong                 | The code *** is wrong
            code s3cr&#x2F;t&#43;k&eacute;y&#61;&#61; no   | code *** no
            code s3cr%252Ft%252Bk%25C3%25A9y%253D%253D no  | code *** no
            Unknown flag hushhush.                         | Unknown flag ***.
            It was cut at s3cr/t                           | It was cut at ***
            Version 1 is fine. Is it? Yes                  | Version 1 is fine. Is it? Yes
            """)
    void aReplyKeepsItsWordsAndLosesTheQuery(String reply, String shown) {
        assertThat(QueryMask.hide(URL, reply)).isEqualTo(shown);
    }

    @Test
    void anEndpointWithNoQueryHasNothingToHide() {
        assertThat(QueryMask.hide(URI.create("https://example.com/hooks"), "See /docs?page=2"))
                .isEqualTo("See /docs?page=2");
    }
}
