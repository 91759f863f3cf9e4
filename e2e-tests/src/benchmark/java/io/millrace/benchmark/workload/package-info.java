/**
 * What is timed. A query is one file that says it for every engine; {@code Workload}, {@code Step},
 * {@code Extreme} and {@code Check} list them.
 */
package io.millrace.benchmark.workload;
