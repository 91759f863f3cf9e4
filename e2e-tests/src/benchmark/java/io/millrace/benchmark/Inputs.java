package io.millrace.benchmark;

import io.millrace.benchmark.bids.Feed;
import io.millrace.benchmark.bids.FeedFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** The files of one benchmark. Each is written when it is first needed. */
final class Inputs {
  private record Key(Feed feed, long bids) {}

  private final Path directory;
  private final long seed;
  private final Map<Key, FeedFile> files = new HashMap<>();

  /** Empties the directory. */
  Inputs(Path directory, long seed) throws IOException {
    this.directory = Launch.emptied(directory);
    this.seed = seed;
  }

  /** A file that was written earlier is read, since it may have left the page cache. */
  FeedFile of(Feed feed, long bids) throws IOException {
    Key key = new Key(feed, bids);
    FeedFile file = files.get(key);
    if (file == null) {
      String extension = feed.csvColumns().isEmpty() ? "jsonl" : "csv";
      Path path = directory.resolve("%d-%s.%s".formatted(files.size(), feed.name(), extension));
      file = FeedFile.write(feed, path, bids, seed);
      files.put(key, file);
    } else {
      try (InputStream bytes = Files.newInputStream(file.path())) {
        bytes.transferTo(OutputStream.nullOutputStream());
      }
    }
    return file;
  }
}
