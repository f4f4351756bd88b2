package dev.assay.studio.internal.folder;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.UUID;
import java.util.function.BooleanSupplier;

/** Replaces a file so that a reader, or a crash, sees all of the old text or all of the new. */
final class AtomicFile {
  private AtomicFile() {}

  /**
   * Keeps the file's permissions, and a link to it. The condition is asked last, once the text is
   * on disk.
   */
  static boolean replace(Path file, String text, BooleanSupplier condition) throws IOException {
    boolean exists = Files.exists(file);
    Path target = exists ? file.toRealPath() : file;
    if (exists && !Files.isWritable(target)) {
      throw new AccessDeniedException(target.toString());
    }
    Path folder = requireNonNull(target.getParent());
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    Path draft = folder.resolve(".assay-" + UUID.randomUUID() + ".part");
    try {
      Files.writeString(draft, text, StandardOpenOption.CREATE_NEW, StandardOpenOption.SYNC);
      if (exists && target.getFileSystem().supportedFileAttributeViews().contains("posix")) {
        Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
      }
      boolean goesAhead = condition.getAsBoolean();
      if (goesAhead) {
        Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
      }
      return goesAhead;
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
