package dev.assay.contracts;

import static java.util.stream.Collectors.joining;

import dev.assay.AssayException;
import java.util.List;

/** A contract is wrong. The message lists its mistakes, one a line. */
public final class ContractException extends AssayException {
  private static final long serialVersionUID = 1;

  private final Remark[] mistakes;

  /** Takes at least one mistake. */
  public ContractException(List<Remark> mistakes) {
    super(mistakes.stream().map(Remark::toString).collect(joining("\n")));
    this.mistakes = mistakes.toArray(Remark[]::new);
  }

  /** The mistakes, in the order of their lines. */
  public List<Remark> mistakes() {
    return List.of(mistakes);
  }
}
