/** Says whether one saved report is worse than another. It reads files, and needs no agent. */
package jompt.internal.tools.compare;
