package dev.assay.h2;

import dev.assay.dialect.Catalog;
import dev.assay.dialect.Dialect;
import dev.assay.dialect.Problem;
import dev.assay.dialect.Product;
import dev.assay.dialect.Shapes;
import dev.assay.dialect.Transactions;
import dev.assay.sql.Syntax;
import java.sql.SQLException;
import java.util.Optional;

/** H2 2.x, in any mode but Oracle. Found by itself once this artifact is on the class path. */
public final class H2Dialect implements Dialect {
  /** Creates the dialect. */
  public H2Dialect() {}

  @Override
  public String name() {
    return "H2";
  }

  @Override
  public boolean recognises(Product product) {
    return product.name().equals("H2");
  }

  @Override
  public Syntax syntax() {
    return new H2Syntax();
  }

  @Override
  public Catalog catalog() {
    return new H2Catalog();
  }

  @Override
  public Transactions transactions() {
    return new H2Transactions();
  }

  @Override
  public Shapes shapes() {
    return new H2Shapes();
  }

  /** H2 has states of its own, from 90000 up. */
  @Override
  public Optional<Problem> explain(SQLException failure) {
    return Optional.ofNullable(
        switch (String.valueOf(failure.getSQLState())) {
          case H2Refusal.STATE ->
              new Problem(Problem.Reach.CHECK, String.valueOf(failure.getMessage()));
          case "90063" ->
              new Problem(
                  Problem.Reach.CONNECTION,
                  "a function or trigger ended the transaction, as any DDL does on H2");
          case "90096" ->
              new Problem(
                  Problem.Reach.CHECK,
                  "permission denied: the user lacks a privilege; grant SELECT on the table");
          case "90022" ->
              new Problem(Problem.Reach.CHECK, "the SQL calls a function that H2 does not have");
          case "90110" ->
              new Problem(
                  Problem.Reach.CHECK, "the SQL compares values of types that cannot be compared");
          case "HYT00" -> new Problem(Problem.Reach.LOCK, Problem.LOCK_TIMEOUT);
          case "90007", "90067", "90098", "90121" ->
              new Problem(Problem.Reach.CONNECTION, "the connection to the database was lost");
          default -> null;
        });
  }
}
