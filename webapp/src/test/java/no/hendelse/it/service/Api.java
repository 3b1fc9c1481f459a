package no.hendelse.it.service;

import jakarta.ws.rs.ApplicationPath;

@ApplicationPath("/")
public class Api extends jakarta.ws.rs.core.Application {}
