/**
 * Reads the rules' annotations from their class files. Reflection would generate a proxy class for
 * each kind of annotation, which takes longer than all the weaving.
 */
@NullMarked
package jompt.internal.weaving.rules;

import org.jspecify.annotations.NullMarked;
