package no.hendelse.webapp;

import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.core.Application;

/** Serves the resources that the modules bring. */
@ApplicationPath("/")
public class Api extends Application {}
