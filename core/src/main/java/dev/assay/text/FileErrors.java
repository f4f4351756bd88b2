package dev.assay.text;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;

/** Says why a file cannot be read or written, without the name of a Java exception. */
public final class FileErrors {
  private FileErrors() {}

  public static String cause(IOException failure, Path file) {
    if (Files.isDirectory(file)) {
      return "it is a folder; name a file in it";
    } else if (failure instanceof NoSuchFileException) {
      return "there is no such file";
    } else if (failure instanceof AccessDeniedException) {
      return "permission denied";
    } else if (failure instanceof FileAlreadyExistsException taken) {
      return taken.getFile() + " is in the way";
    }
    String reason =
        failure instanceof FileSystemException known ? known.getReason() : failure.getMessage();
    return Objects.requireNonNullElse(reason, "the system refused").toLowerCase(Locale.ROOT);
  }
}
