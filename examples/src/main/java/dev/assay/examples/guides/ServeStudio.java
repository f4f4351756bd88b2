package dev.assay.examples.guides;

import dev.assay.files.DataFile;
import dev.assay.files.FileValidator;
import dev.assay.studio.Studio;
import dev.assay.studio.StudioServer;
import java.io.IOException;
import java.nio.file.Path;

public final class ServeStudio {
  /** Takes the folder of contracts and a data file, and runs until Enter is pressed. */
  public static void main(String[] arguments) throws IOException {
    Studio studio = Studio.on(FileValidator.on(DataFile.of(arguments[1])));

    try (StudioServer server = studio.withFolder(Path.of(arguments[0])).start()) {
      System.out.println(server.address());
      System.in.read();
    }
  }
}
