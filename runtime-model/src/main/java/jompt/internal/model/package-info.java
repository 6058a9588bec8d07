/**
 * What the JDK's events mean in OMPT. It lives in the boot class loader, and knows the JDK's
 * internals only through {@link jompt.internal.model.base.Platform}.
 */
@NullMarked
package jompt.internal.model;

import org.jspecify.annotations.NullMarked;
