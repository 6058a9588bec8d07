package jompt.internal.tools.compare;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import jompt.internal.tools.findings.Figures;

/** A report that some release of jompt wrote as JSON. */
record SavedReport(JsonObject json) {
  private static final int SCHEMA = 1;
  private static final long MAX_MEGABYTES = 256;

  /** Reads a file. The message of the exception is for the user. */
  static SavedReport read(Path file) throws IOException {
    JsonObject json = parse(file);
    if (!json.has("schema") || !json.has("wall_seconds")) {
      throw notAReport(file);
    }
    if (json.number("schema") != SCHEMA) {
      throw new IOException(
          "%s is not in schema %d. Compare it with the jompt that wrote it."
              .formatted(file, SCHEMA));
    }
    if (json.number("wall_seconds") <= 0) {
      throw new IOException(file + " covers no time, so it has nothing to compare.");
    }
    return new SavedReport(json);
  }

  private static JsonObject parse(Path file) throws IOException {
    if (Files.isDirectory(file) || (Files.exists(file) && Files.size(file) > MAX_MEGABYTES << 20)) {
      throw notAReport(file);
    }
    try (InputStream in = Files.newInputStream(file);
        JsonParser parser = new JsonFactory().createParser(in)) {
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        throw notAReport(file);
      }
      JsonObject json = JsonObject.read(parser);
      if (parser.nextToken() != null) {
        throw notAReport(file);
      }
      return json;
    } catch (NoSuchFileException missing) {
      throw new IOException("there is no file " + file + ".", missing);
    } catch (AccessDeniedException denied) {
      throw new IOException("you may not read " + file + ".", denied);
    } catch (JsonProcessingException | CharConversionException malformed) {
      throw notAReport(file);
    }
  }

  private static IOException notAReport(Path file) {
    return new IOException(
        file + " is not a whole report in JSON. The option report=FILE.json writes one.");
  }

  double seconds() {
    return json.number("wall_seconds");
  }

  long cores() {
    return (long) json.number("cores");
  }

  boolean isProfile() {
    return json.isTrue("every_task_timed");
  }

  /** Returns whether it comes from the first release, which knew fewer kinds of trouble. */
  boolean isOfFirstRelease() {
    return !json.has("from") && !json.has("resources");
  }

  String describe() {
    String program = json.has("program") ? json.text("program") + ", " : "";
    return program
        + Figures.duration((long) (seconds() * 1e9))
        + " on "
        + Figures.count(cores(), "core");
  }
}
