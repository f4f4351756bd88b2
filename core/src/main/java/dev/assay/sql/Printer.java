package dev.assay.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns the SQL tree into one database's text. */
final class Printer {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\{(\\d+)}");

  private final Syntax syntax;
  private final StringBuilder out = new StringBuilder();
  private final List<TableName> scans = new ArrayList<>();
  private final List<Source.Copy> copies = new ArrayList<>();
  private boolean holdsCallersQuery;
  private TableAlias tableAlias = new TableAlias(Optional.empty());

  private Printer(Syntax syntax) {
    this.syntax = syntax;
  }

  /** The text of an expression. */
  static String print(Expr expression, Syntax syntax) {
    return new Printer(syntax).expression(expression).out.toString();
  }

  /** The text of a query, and what it reads. */
  static Select.Printed printed(Select select, Syntax syntax) {
    Printer printer = new Printer(syntax).select(select);
    return new Select.Printed(
        printer.out.toString(),
        List.copyOf(printer.scans),
        List.copyOf(printer.copies),
        printer.holdsCallersQuery);
  }

  private Printer select(Select select) {
    TableAlias outer = tableAlias;
    tableAlias = TableAlias.of(select.from());
    write("SELECT ").each(select.items(), ",\n  ", this::expression);
    write("\nFROM ").source(select.from());
    condition("\nWHERE ", select.where()).clause("\nGROUP BY ", select.groupBy());
    condition("\nHAVING ", select.having()).clause("\nORDER BY ", select.orderBy());
    select
        .limit()
        .ifPresent(
            rows ->
                write(
                    syntax.features().contains(Syntax.Feature.LIMIT)
                        ? "\nLIMIT " + rows
                        : "\nFETCH FIRST " + rows + " ROWS ONLY"));
    tableAlias.declare(out, syntax);
    tableAlias = outer;
    return this;
  }

  private Printer source(Source source) {
    if (source instanceof Source.Named named) {
      scans.add(named.name());
      write(named.name().sql(syntax));
      tableAlias.noteTableEnd(out.length());
      return this;
    } else if (source instanceof Source.Query query) {
      fragment(query.sql()).alias("query");
      List<Expr> names = query.columnNames().stream().map(Expr::name).toList();
      return names.isEmpty() ? this : clause(" (", names).write(")");
    } else if (source instanceof Source.Derived derived) {
      return write("(").select(derived.select()).write(")").alias(derived.alias());
    } else if (source instanceof Source.Copy copy) {
      copies.add(copy);
      List<Expr> columns =
          copy.select().items().stream().map(item -> Expr.name(((Expr.As) item).label())).toList();
      return source(Select.of(columns, new Source.Named(copy.table())).as(copy.alias()));
    } else if (source instanceof Source.Union union) {
      return write("(")
          .each(union.selects(), "\nUNION ALL\n", this::select)
          .write(")")
          .alias(union.alias());
    } else if (source instanceof Source.Join join) {
      source(join.left()).write(join.keepsUnmatched() ? "\nLEFT JOIN " : "\nJOIN ");
      return source(join.right()).write(" ON ").expression(join.on());
    }
    return template(((Source.Custom) source).template());
  }

  private Printer expression(Expr expression) {
    return node(lowered(expression));
  }

  private Printer operand(Expr expression) {
    Expr node = lowered(expression);
    return Brackets.needed(node) ? write("(").node(node).write(")") : node(node);
  }

  private Printer conjunct(Expr expression) {
    Expr node = lowered(expression);
    return Brackets.neededBesideAnd(node) ? write("(").node(node).write(")") : node(node);
  }

  /** The node in a form that {@link #node} can write. */
  private Expr lowered(Expr expression) {
    Expr node = syntax.adapt(expression);
    if (node instanceof Expr.Matches matches) {
      return lowered(syntax.matches(matches.text(), matches.pattern()));
    } else if (node instanceof Expr.Call call && call.function() == SqlFunction.QUALIFIED) {
      return tableAlias.qualify((Expr.Name) call.arguments().get(0));
    } else if (node instanceof Expr.Call call) {
      String spelling = syntax.spelling(call.function());
      return spelling.equals("{0}")
          ? lowered(call.arguments().get(0))
          : Expr.Template.of(spelling, call.arguments());
    } else if (node instanceof Expr.Cast cast) {
      return Expr.template("CAST({0} AS " + cast.type() + ")", cast.value());
    }
    return node;
  }

  private Printer node(Expr node) {
    if (node instanceof Constant constant) {
      return write(constant.name());
    } else if (node instanceof Expr.Name name) {
      return write(
          name.source().map(source -> syntax.name(source) + ".").orElse("")
              + syntax.name(name.name()));
    } else if (node instanceof Expr.Literal literal) {
      return write(Literals.print(literal.value(), syntax));
    } else if (node instanceof Expr.Fragment fragment) {
      return fragment(fragment.sql());
    } else if (node instanceof Expr.Raw raw) {
      return write(raw.sql());
    } else if (node instanceof Expr.Template template) {
      return template(template);
    } else if (node instanceof Expr.Aggregate aggregate) {
      template(new Expr.Template(aggregate.function().template(), aggregate.arguments()));
      return aggregate.filter().equals(Constant.TRUE)
          ? this
          : condition(" FILTER (WHERE ", aggregate.filter()).write(")");
    } else if (node instanceof Expr.Window window) {
      expression(window.function()).write(" OVER (").clause("PARTITION BY ", window.partition());
      return clause(" ORDER BY ", window.order())
          .write((" " + window.frame()).stripTrailing() + ")");
    } else if (node instanceof Expr.Case choice) {
      write("CASE WHEN ").expression(choice.condition()).write(" THEN ").expression(choice.then());
      return (choice.otherwise().equals(Constant.NULL)
              ? this
              : write(" ELSE ").expression(choice.otherwise()))
          .write(" END");
    } else if (node instanceof Expr.Subquery subquery) {
      return write("(").select(subquery.select()).write(")");
    } else if (node instanceof Expr.As labelled) {
      expression(labelled.value());
      return labelled.value().equals(Expr.name(labelled.label())) ? this : alias(labelled.label());
    }
    return predicate(node);
  }

  private Printer predicate(Expr node) {
    if (node instanceof Expr.Compare compare) {
      return operand(compare.left())
          .write(" " + compare.comparison().symbol() + " ")
          .operand(compare.right());
    } else if (node instanceof Expr.In in) {
      return operand(in.value()).clause(" IN (", in.candidates()).write(")");
    } else if (node instanceof Expr.IsNull isNull) {
      return operand(isNull.value()).write(" IS NULL");
    } else if (node instanceof Expr.Not not) {
      return write("NOT ").operand(not.condition());
    } else if (node instanceof Expr.And and) {
      return each(and.conditions(), " AND ", this::conjunct);
    }
    return each(((Expr.Or) node).conditions(), " OR ", this::conjunct);
  }

  private Printer template(Expr.Template template) {
    Matcher placeholder = PLACEHOLDER.matcher(template.text());
    int written = 0;
    while (placeholder.find()) {
      write(template.text().substring(written, placeholder.start()));
      operand(template.arguments().get(Integer.parseInt(placeholder.group(1))));
      written = placeholder.end();
    }
    return write(template.text().substring(written));
  }

  private Printer fragment(String sql) {
    holdsCallersQuery |= sql.toLowerCase(Locale.ROOT).contains("select");
    boolean mayEndInComment = sql.contains("--") || sql.contains("//");
    return write("(" + sql + (mayEndInComment ? "\n)" : ")"));
  }

  private Printer alias(String name) {
    return write(" AS " + syntax.name(name));
  }

  private Printer condition(String keyword, Expr condition) {
    return condition.equals(Constant.TRUE) ? this : write(keyword).expression(condition);
  }

  private Printer clause(String keyword, List<Expr> items) {
    return items.isEmpty() ? this : write(keyword).each(items, ", ", this::expression);
  }

  private <T> Printer each(List<T> items, String separator, Consumer<T> print) {
    for (int i = 0; i < items.size(); i++) {
      write(i == 0 ? "" : separator);
      print.accept(items.get(i));
    }
    return this;
  }

  private Printer write(String text) {
    out.append(text);
    return this;
  }
}
