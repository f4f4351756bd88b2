package dev.assay.studio;

import dev.assay.support.Chromium;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/** The studio's page in a browser. Each action waits for what it acts on, as a person would. */
final class StudioPage {
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  private final Chromium browser;

  StudioPage(Chromium browser, StudioServer server) {
    this.browser = browser;
    browser.open(server.address());
    await("nav .item");
  }

  static String column(String name) {
    return "[data-column='" + name + "'] ";
  }

  void openTable(String name) {
    click("[data-table='" + name + "']");
    awaitText("#title", name);
  }

  void click(String selector) {
    await(selector + ":not(:disabled)");
    browser.click(selector);
  }

  /** Presses the visible button that has this label, or this name for a screen reader. */
  void press(String label) {
    String find =
        "[...document.querySelectorAll('dialog[open] button, body:not(:has(dialog[open])) button')].find(e => e.checkVisibility() && !e.disabled && [e.textContent.trim(), e.ariaLabel].includes(`%s`))"
            .formatted(label);
    until(() -> browser.eval("Boolean(%s)".formatted(find)).equals("true"), "the button " + label);
    browser.eval("%s.focus()".formatted(find));
    browser.press(Chromium.ENTER);
  }

  /**
   * For what is below the notices: a profile that arrives moves it, and a click would then miss.
   */
  void focus(String selector) {
    await(selector);
    browser.eval("document.querySelector(`%s`).focus()".formatted(selector));
  }

  void pressAt(String selector) {
    focus(selector);
    browser.press(Chromium.ENTER);
  }

  /** Replaces a field's text. */
  void type(String selector, String text) {
    focus(selector);
    browser.pressWithControl("a");
    browser.press(text);
  }

  void choose(String select, String value) {
    String option = select + " option[value='" + value + "']";
    until(
        () ->
            browser.eval("Boolean(document.querySelector(`%s`))".formatted(option)).equals("true"),
        option);
    browser.click(option);
  }

  /** Types at the end of the YAML's line that holds this text. */
  void typeInYaml(String after, String keys) {
    browser.eval(
        "(e => { e.find(`%s`, {start: {row: 0, column: 0}}); e.navigateLineEnd(); e.focus(); })(ace.edit('yaml'))"
            .formatted(after));
    browser.press(keys);
  }

  String yaml() {
    await("#yaml .ace_line");
    return browser.eval("ace.edit('yaml').getValue()");
  }

  void awaitYaml(Predicate<String> wanted) {
    until(() -> wanted.test(yaml()), "the YAML to change");
  }

  void await(String selector) {
    until(() -> !browser.texts(selector).isEmpty(), selector);
  }

  void awaitNone(String selector) {
    until(() -> browser.texts(selector).isEmpty(), "no " + selector);
  }

  void awaitText(String selector, String part) {
    until(
        () -> browser.texts(selector).stream().anyMatch(text -> text.contains(part)),
        part + " in " + selector);
  }

  List<String> texts(String selector) {
    await(selector);
    return browser.texts(selector);
  }

  void save() {
    click("#save");
    press("Save");
    awaitNone("dialog[open]");
  }

  void until(BooleanSupplier condition, String what) {
    Instant end = Instant.now().plus(PATIENCE);
    while (!condition.getAsBoolean()) {
      if (Instant.now().isAfter(end)) {
        throw new AssertionError(
            "Waited for "
                + what
                + " on a page that says:\n"
                + browser.eval("document.body.innerText")
                + "\n"
                + browser.console());
      }
      browser.settle();
    }
  }
}
