package dev.assay.reconcile.internal;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Holds one side's keys until both are read, since one connection streams one result at a time.
 * Many keys go to a temporary file, which holds hashes, counts and the numbers that have a margin.
 */
final class KeyBuffer implements AutoCloseable {
  private final ByteArrayOutputStream memory = new ByteArrayOutputStream();
  private final @Nullable Path file;
  private final DataOutputStream out;
  private @Nullable DataInputStream in;
  private long unread;

  KeyBuffer(boolean fitsInMemory) throws IOException {
    file = fitsInMemory ? null : Files.createTempFile("assay-diff", ".bin");
    out =
        new DataOutputStream(
            file == null ? memory : new BufferedOutputStream(Files.newOutputStream(file)));
  }

  /** Adds one side's keys in some ranges, and returns how many it holds. */
  long fill(DiffQueries side, HashRanges ranges) {
    side.list(ranges, this::add);
    return unread;
  }

  private void add(KeyRows key) {
    try {
      out.writeLong(key.number());
      out.writeUTF(key.hash());
      out.writeLong(key.rows());
      out.writeLong(key.rowHash());
      out.writeLong(key.offset());
      out.writeShort(key.values().size());
      for (String value : key.values()) {
        // A number can have more digits than writeUTF takes.
        out.writeInt(value.length());
        out.writeBytes(value);
      }
      unread++;
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** The next key in the order of adding. No key can be added after the first call. */
  @Nullable KeyRows next() {
    try {
      if (in == null) {
        out.close();
        in =
            new DataInputStream(
                file == null
                    ? new ByteArrayInputStream(memory.toByteArray())
                    : new BufferedInputStream(Files.newInputStream(file)));
      }
      return unread-- > 0
          ? new KeyRows(
              in.readLong(), in.readUTF(), in.readLong(), in.readLong(), in.readLong(), values(in))
          : null;
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private static List<String> values(DataInputStream in) throws IOException {
    List<String> values = new ArrayList<>();
    for (int left = in.readShort(); left > 0; left--) {
      values.add(new String(in.readNBytes(in.readInt()), StandardCharsets.US_ASCII));
    }
    return values;
  }

  @Override
  public void close() throws IOException {
    try (out;
        InputStream reading = in) {
      // Closes both, whichever fails.
    } finally {
      if (file != null) {
        Files.deleteIfExists(file);
      }
    }
  }
}
