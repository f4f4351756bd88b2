package dev.assay.studio.internal.folder;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import com.github.difflib.patch.AbstractDelta;
import com.github.difflib.patch.Patch;
import com.github.difflib.patch.PatchFailedException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Compares and merges texts by their lines, line ends included. */
public final class TextDiff {
  private static final int LINES_AROUND = 3;

  private TextDiff() {}

  /** The hunks of a unified diff, without the names of the files. */
  public static List<String> unified(String before, String after) {
    List<String> lines = lines(before);
    return UnifiedDiffUtils.generateUnifiedDiff(
            "", "", lines, DiffUtils.diff(lines, lines(after)), LINES_AROUND)
        .stream()
        .skip(2)
        .map(line -> line.replaceFirst("\\r?\\n\\z", ""))
        .toList();
  }

  /** Both sets of changes to a text, or nothing if any two touch. */
  public static Optional<String> merge(String base, String one, String other) {
    List<String> lines = lines(base);
    Patch<String> both = new Patch<>();
    int end = -1;
    for (AbstractDelta<String> change :
        Stream.of(one, other)
            .flatMap(text -> DiffUtils.diff(lines, lines(text)).getDeltas().stream())
            .distinct()
            .sorted(Comparator.comparingInt(each -> each.getSource().getPosition()))
            .toList()) {
      if (change.getSource().getPosition() <= end) {
        return Optional.empty();
      }
      end = change.getSource().getPosition() + change.getSource().size();
      both.addDelta(change);
    }
    try {
      return Optional.of(String.join("", both.applyTo(lines)));
    } catch (PatchFailedException conflict) {
      return Optional.empty();
    }
  }

  private static List<String> lines(String text) {
    return Pattern.compile("(?<=\\n)").splitAsStream(text).filter(line -> !line.isEmpty()).toList();
  }
}
