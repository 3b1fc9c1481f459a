@NullMarked
package no.hendelse.launcher.demo;

import org.jspecify.annotations.NullMarked;
