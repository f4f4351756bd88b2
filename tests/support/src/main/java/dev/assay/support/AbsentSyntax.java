package dev.assay.support;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** PostgreSQL's syntax that Redshift lacks or that AWS does not document, told by its outline. */
final class AbsentSyntax {
  private static final Pattern WORD = Pattern.compile("[a-z]+|\\[");

  /** Each alternative of a rule spells out a word or a square bracket, so most need no search. */
  private record Rule(String name, Pattern outline, Set<String> words) {
    Rule(String name, String wholeTokens) {
      this(name, Pattern.compile("(?<!\\S)(?:" + wholeTokens + ")(?!\\S)"), wordsIn(wholeTokens));
    }
  }

  private static final List<Rule> RULES =
      List.of(
          new Rule("FILTER", "filter \\( where"),
          new Rule("IS DISTINCT FROM", "is (not )?distinct from"),
          new Rule("DISTINCT ON", "distinct on"),
          new Rule("VALUES as a table", "^values|(\\(|union|all|except|intersect|as) values \\("),
          new Rule(
              "an array",
              "array \\[|array \\( select|\\[ \\]|[<>=!]+ (any|some|all) \\((?! select | with )"),
          new Rule("a row constructor", "row \\("),
          new Rule("a savepoint", "^savepoint|^release|^rollback (work |transaction )?to"),
          new Rule("ON CONFLICT", "on conflict (\\(|do|on)"),
          new Rule("RETURNING", "^(insert|update|delete|merge|with) .* returning"),
          new Rule("a prefixed string", "(e|b|x|u&)'"),
          new Rule("a COLLATE clause", "collate (?!\\( |case_(in)?sensitive)\\S+"),
          new Rule("LATERAL", "lateral"),
          new Rule("TABLESAMPLE", "tablesample"),
          new Rule("FETCH FIRST", "(?<!^)fetch (first|next)"),
          new Rule("a row lock", "for (update|share|no key update|key share)"),
          new Rule("a lock mode", "^lock .* (mode|nowait)"),
          new Rule("a named window", "window \\S+ as"),
          new Rule("MATERIALIZED in WITH", "as (not )?materialized \\("),
          new Rule("a write inside WITH", "as \\( (insert|update|delete)"),
          new Rule(
              "an alias in DELETE", "^delete from \\S+( \\. \\S+)* (?!where |using |\\. )\\S+"),
          new Rule("a CHECK constraint", "check \\("),
          new Rule("ON COMMIT", "on commit"),
          new Rule("WITH NO DATA", "with (no )?data$"),
          new Rule("INCLUDING anything but DEFAULTS", "including (?!defaults)\\S+"),
          new Rule("PostgreSQL's identity syntax", "generated always|overriding \\S+ value"),
          new Rule("IF EXISTS on a column", "(add|drop)( column)? if (not )?exists"),
          new Rule("a partitioned table", "partition of|partition by (range|list|hash) \\("),
          new Rule(
              "this kind of object",
              "^(create|alter|drop) (unique |temp |temporary )?(index|sequence|trigger|type|domain|extension|unlogged)"),
          new Rule("MERGE with a condition on WHEN", "^merge .* matched and"),
          new Rule(
              "MERGE without both WHEN clauses",
              "^merge(?!.* remove duplicates$)(?!.* when matched .* when not matched )"),
          new Rule("MERGE after WITH", "^with .* merge into"));

  private AbsentSyntax() {}

  static List<String> in(List<Token> statement) {
    String outline = Token.outline(statement);
    Set<String> words = wordsIn(outline);
    return RULES.stream()
        .filter(rule -> !Collections.disjoint(words, rule.words()))
        .filter(rule -> rule.outline().matcher(outline).find())
        .map(Rule::name)
        .toList();
  }

  private static Set<String> wordsIn(String text) {
    return WORD.matcher(text).results().map(MatchResult::group).collect(Collectors.toSet());
  }
}
