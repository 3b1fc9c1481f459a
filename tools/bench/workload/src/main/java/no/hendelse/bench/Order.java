package no.hendelse.bench;

/** An event's content: about 300 bytes as JSON. Its id counts from 0 in each run, and rises on each key. */
public record Order(int id, String key, String filler) {}
