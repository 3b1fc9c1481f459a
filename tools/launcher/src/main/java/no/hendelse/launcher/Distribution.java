package no.hendelse.launcher;

import java.nio.file.Path;

/** Where the server, its configuration and the application are. */
public record Distribution(Path liberty, Path serverXml, Path war) {
    public static Distribution ofCheckout(Path checkout) {
        return new Distribution(
                checkout.resolve("webapp/target/liberty/wlp"),
                checkout.resolve("server.xml"),
                checkout.resolve("webapp/target/hendelse.war"));
    }

    static Distribution ofPackage(Path folder) {
        return new Distribution(folder.resolve("wlp"), folder.resolve("server.xml"), folder.resolve("hendelse.war"));
    }

    public Distribution with(Path otherWar) {
        return new Distribution(liberty, serverXml, otherWar);
    }
}
