/** Binds jompt's metrics in a Spring Boot application that has this module. */
@NullMarked
package jompt.micrometer.spring;

import org.jspecify.annotations.NullMarked;
