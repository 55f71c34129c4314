package dev.heddle.monitoring.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heddle.monitoring.state.ApplicationState;
import java.io.IOException;
import java.io.InputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.Objects;

/** Puts the UI's files together into one page, which may load and run nothing else. */
public final class UiPage {
  private static final List<String> SCRIPTS =
      List.of(
          "format.js",
          "address.js",
          "widgets.js",
          "patch.js",
          "place.js",
          "table.js",
          "model.js",
          "connection.js",
          "stream.js",
          "graph.js",
          "columns.js",
          "failures.js",
          "views.js",
          "header.js",
          "app.js");

  private UiPage() {}

  /** The page that asks its server for the state. It holds nothing of the application. */
  static String live() throws IOException {
    return with("null");
  }

  /** The page with the state inside it. */
  public static String report(ApplicationState state) throws IOException {
    return with(Snapshot.of(state));
  }

  private static String with(String state) throws IOException {
    StringBuilder script = new StringBuilder("'use strict';\n");
    for (String name : SCRIPTS) {
      script.append(resource(name));
    }
    String style = resource("style.css");
    return resource("page.html")
        .formatted(hash(script.toString()), hash(style), style, state, script);
  }

  private static String resource(String name) throws IOException {
    try (InputStream in = Objects.requireNonNull(UiPage.class.getResourceAsStream(name), name)) {
      // A browser normalizes line ends before it hashes a script, so the hash here must too.
      return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
    }
  }

  private static String hash(String text) {
    try {
      return Base64.getEncoder()
          .encodeToString(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
