package no.hendelse.http;

import inet.ipaddr.IPAddress;
import inet.ipaddr.IPAddressString;
import inet.ipaddr.IPAddressStringParameters;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** IP addresses and CIDR ranges. Nothing here looks up a name. */
public final class Networks {
    public static final Networks NONE = new Networks(List.of());

    /** Without the shorthands that read {@code 10.1} as an address, or {@code 010} as octal. */
    private static final IPAddressStringParameters PLAIN = new IPAddressStringParameters.Builder()
            .allowEmpty(false)
            .allowAll(false)
            .allowPrefixOnly(false)
            .allowSingleSegment(false)
            .allow_inet_aton(false)
            .setRangeOptions(IPAddressStringParameters.RangeParameters.NO_RANGE)
            .toParams();

    private final List<IPAddress> ranges;

    private Networks(List<IPAddress> ranges) {
        this.ranges = ranges;
    }

    /** Reads a list such as {@code 10.0.0.0/8, ::1}, with commas or spaces between. */
    public static Networks parse(String text) {
        return new Networks(Stream.of(text.split("[,\\s]+"))
                .filter(range -> !range.isEmpty())
                .map(range -> read(range)
                        .orElseThrow(() -> new IllegalArgumentException(
                                "'" + range + "' is not an IP address or a range such as 10.0.0.0/8"))
                        .toPrefixBlock())
                .toList());
    }

    public static boolean isAddress(String text) {
        return read(text).isPresent();
    }

    /** False for what is not an address. */
    public boolean contains(String address) {
        return read(address)
                .filter(one -> ranges.stream().anyMatch(range -> range.contains(one)))
                .isPresent();
    }

    private static Optional<IPAddress> read(String text) {
        return Optional.ofNullable(new IPAddressString(text, PLAIN).getAddress())
                .map(address -> address.isIPv6() && address.toIPv6().isIPv4Mapped() ? address.toIPv4() : address);
    }
}
