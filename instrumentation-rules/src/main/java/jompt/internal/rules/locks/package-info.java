/**
 * The rules for locks and their relatives. Unless a tool wants every use, only slow paths are
 * hooked.
 */
@NullMarked
package jompt.internal.rules.locks;

import org.jspecify.annotations.NullMarked;
