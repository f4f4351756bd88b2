package dev.assay.addon;

import dev.assay.sql.Select;
import java.util.List;
import java.util.Optional;

/**
 * The query for all failing rows of a check, with sensitive columns masked.
 *
 * @param columns the names of its columns, in order
 * @param unmasked the same rows for an add-on's own queries, unless they are another query's
 */
public record FailingRows(List<String> columns, Select query, Optional<CheckRows> unmasked) {}
