package dev.assay.write;

import java.sql.SQLException;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * The sequence or counter behind an identity column.
 *
 * @param rises false if it counts downwards
 * @param next it gives no number before this one; empty if that is unknown
 * @param end the number at which it is used up
 * @param mover empty where it is known that this user cannot move it
 * @param advice what to do if it cannot be moved
 */
public record IdentityCounter(
    boolean rises,
    OptionalLong next,
    long end,
    Optional<IdentityCounter.Mover> mover,
    String advice) {
  /** Moves a counter. */
  public interface Mover {
    /** Makes it give only numbers beyond this one. False if the user may not. */
    boolean movePast(long number) throws SQLException;
  }

  /** A condition on a column: the counter may yet give its number. One at the end is a marker. */
  public String isAhead(String column) {
    return column
        + (rises ? " < " : " > ")
        + end
        + (next.isPresent() ? " AND " + column + (rises ? " >= " : " <= ") + next.getAsLong() : "");
  }
}
