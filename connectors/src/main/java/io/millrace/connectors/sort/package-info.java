/** Puts events in order, on disk if need be. Knows nothing of where they are from. */
package io.millrace.connectors.sort;
