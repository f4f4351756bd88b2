/**
 * Assay's front door: describe a table with {@link dev.assay.Expectations}, run the suite with a
 * {@link dev.assay.Validator}, and read the {@link dev.assay.ValidationReport}.
 *
 * <p>The builders are {@code Expectations}, {@code Column}, {@code Columns}, {@code Statistic} and
 * the types that end in {@code Expectation}. They make plain data, a {@code Suite} of {@code
 * Check}s, which is all that the engine reads. It gives back a {@code ValidationReport} of {@code
 * SuiteResult}s and {@code ExpectationResult}s.
 *
 * <p>Everything here is immutable, so a call whose result is dropped does nothing.
 */
@CheckReturnValue
package dev.assay;

import com.google.errorprone.annotations.CheckReturnValue;
