package no.hendelse.launcher;

import java.nio.file.Path;

/**
 * Where the server, its configuration and the application are.
 *
 * @param deployedAs the WAR's name in the configuration
 */
public record Distribution(Path liberty, Path serverXml, Path war, String deployedAs) {
    private static final String WAR = "hendelse.war";

    public static Distribution ofCheckout(Path checkout) {
        return new Distribution(
                checkout.resolve("webapp/target/liberty/wlp"),
                checkout.resolve("server.xml"),
                checkout.resolve("webapp/target").resolve(WAR),
                WAR);
    }

    static Distribution ofPackage(Path folder) {
        return new Distribution(folder.resolve("wlp"), folder.resolve("server.xml"), folder.resolve(WAR), WAR);
    }

    public Distribution with(Path otherWar) {
        return new Distribution(liberty, serverXml, otherWar, deployedAs);
    }
}
