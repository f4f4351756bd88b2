package dev.assay.contracts.form;

import java.util.List;

/** A kind with its columns, and one argument for each of its parameters. */
public record Call(String kind, List<String> columns, List<Argument> arguments) {
  public Call {
    columns = List.copyOf(columns);
    arguments = List.copyOf(arguments);
  }
}
