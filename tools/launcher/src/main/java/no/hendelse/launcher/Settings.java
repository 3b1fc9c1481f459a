package no.hendelse.launcher;

import java.io.IOException;
import java.net.InetAddress;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** The {@code HENDELSE_} variables, named here without that prefix: those given, and those that the launcher adds. */
public final class Settings {
    static final String PREFIX = "HENDELSE_";

    private final Map<String, String> values = new TreeMap<>();
    private final Set<String> given;

    public Settings(Map<String, String> environment) {
        environment.forEach((name, value) -> {
            if (name.startsWith(PREFIX) && !value.isBlank()) {
                values.put(name.substring(PREFIX.length()), value.strip());
            }
        });
        given = Set.copyOf(values.keySet());
    }

    public Optional<String> find(String name) {
        return Optional.ofNullable(values.get(name));
    }

    public String require(String name) {
        return find(name).orElseThrow(() -> new Refusal(PREFIX + name + " is not set."));
    }

    public void put(String name, String value) {
        values.put(name, value);
    }

    /** A secret that the user gave is not echoed, since the output may go to a log. */
    String shown(String name) {
        return given.contains(name) ? "$" + PREFIX + name : require(name);
    }

    /** All of them, as environment variables. */
    public Map<String, String> variables() {
        Map<String, String> variables = new TreeMap<>();
        values.forEach((name, value) -> variables.put(PREFIX + name, value));
        return variables;
    }

    InetAddress host() {
        String host = find("HOST").orElse("127.0.0.1");
        try {
            return InetAddress.getByName(host.equals("*") ? "0.0.0.0" : host);
        } catch (IOException e) {
            throw new Refusal(PREFIX + "HOST is '" + host + "', which is not an address or a name that resolves.");
        }
    }

    public int port() {
        String port = find("PORT").orElse("9080");
        if (!port.matches("\\d{1,5}") || Integer.parseInt(port) < 1 || Integer.parseInt(port) > 65_535) {
            throw new Refusal(PREFIX + "PORT is '" + port + "', and must be a number from 1 to 65535.");
        }
        return Integer.parseInt(port);
    }

    /** Where this machine reaches the application. */
    public String url() {
        InetAddress host = host();
        String address = host.getHostAddress();
        boolean local = host.isAnyLocalAddress() || address.equals("127.0.0.1");
        return "http://" + (local ? "localhost" : address.contains(":") ? "[" + address + "]" : address) + ":" + port();
    }
}
