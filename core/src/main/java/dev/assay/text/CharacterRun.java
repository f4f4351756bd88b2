package dev.assay.text;

/**
 * A part of a pattern: one of some characters, from {@code min} to {@code max} times.
 *
 * @param max {@link Integer#MAX_VALUE} where there is no limit
 */
public record CharacterRun(String characters, int min, int max) {}
