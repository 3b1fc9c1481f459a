package no.hendelse.launcher;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** PostgreSQL refuses to run as root, so for root this finds a way to run it as somebody else. */
final class NotRoot {
    private static final String NOBODY = "65534";

    /** Root under another name: files stay root's, so it works below a folder that only root may enter. */
    private static final List<String> USER_NAMESPACE = List.of("unshare", "--user");

    /** For containers that forbid user namespaces. The capability lets it through folders that only root may enter. */
    private static final List<String> SETPRIV = List.of(
            "setpriv",
            "--reuid=" + NOBODY,
            "--regid=" + NOBODY,
            "--clear-groups",
            "--securebits=+no_setuid_fixup",
            "--inh-caps=-all,+dac_override",
            "--ambient-caps=+dac_override");

    private static final List<String> SUDO = List.of("sudo", "-n", "-u", "nobody");

    private NotRoot() {}

    /** Returns the words to put before a command, and gives the folder to the user that it will run as. */
    static List<String> prefix(Home home, Path folder) throws IOException, InterruptedException {
        if (!Processes.run(List.of("id", "-u")).strip().equals("0")) {
            return List.of();
        }
        for (List<String> prefix : List.of(USER_NAMESPACE, SETPRIV, SUDO)) {
            if (Processes.succeeds(
                    Stream.concat(prefix.stream(), Stream.of("true")).toList())) {
                String owner = prefix.equals(USER_NAMESPACE) ? "0:0" : prefix.equals(SETPRIV) ? NOBODY : "nobody";
                Processes.run(List.of("chown", "-R", owner, folder.toString()));
                if (prefix.equals(SUDO)) {
                    Set<PosixFilePermission> permissions = Files.getPosixFilePermissions(home.path());
                    permissions.add(PosixFilePermission.OTHERS_EXECUTE);
                    Files.setPosixFilePermissions(home.path(), permissions);
                }
                return prefix;
            }
        }
        throw new Refusal(
                "PostgreSQL does not run as root, and none of unshare, setpriv and sudo works here. Run Hendelse as another user.");
    }
}
