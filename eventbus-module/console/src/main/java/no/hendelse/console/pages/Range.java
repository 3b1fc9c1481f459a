package no.hendelse.console.pages;

/** How far back a page's charts go. */
enum Range {
    HOUR(60, 1),
    DAY(48, 30);

    final int slices;
    final int minutesEach;

    Range(int slices, int minutesEach) {
        this.slices = slices;
        this.minutesEach = minutesEach;
    }

    static Range asked() {
        return Parameters.find("range").filter("day"::equalsIgnoreCase).isPresent() ? DAY : HOUR;
    }
}
