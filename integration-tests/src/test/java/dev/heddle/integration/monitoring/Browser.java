package dev.heddle.integration.monitoring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import dev.heddle.integration.harness.Running;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * What a user does with a page, in a browser that the tests of a class share. A script error or a
 * blocked load fails the test.
 */
final class Browser implements AfterEachCallback, AfterAllCallback {
  private static final int DESKTOP_WIDTH = 1280;

  private final List<String> requests = new CopyOnWriteArrayList<>();
  private final List<String> errors = new CopyOnWriteArrayList<>();
  private Chromium chromium;

  /** Loads the page afresh, and returns its markup once it is drawn, less scripts and styles. */
  String open(String address) throws IOException {
    if (chromium == null) {
      chromium = new Chromium(this::note);
      for (String domain : List.of("Runtime", "Log", "Network")) {
        chromium.call(domain + ".enable", Map.of());
      }
    }
    enter("about:blank");
    resize(DESKTOP_WIDTH);
    requests.clear();
    enter(address);
    awaitText("main h2", "");
    return evaluate("document.documentElement.outerHTML")
        .replaceAll("(?s)<(script|style)\\b.*?</\\1>", "");
  }

  private void note(String event, JsonObject details) {
    if (event.equals("Network.requestWillBeSent")) {
      requests.add(details.getAsJsonObject("request").get("url").getAsString());
    } else if (event.equals("Runtime.exceptionThrown")
        || (event.equals("Log.entryAdded")
            && details.getAsJsonObject("entry").get("source").getAsString().equals("security"))) {
      errors.add(details.toString());
    }
  }

  /** The addresses that the last page asked for, as a server logs them. */
  List<String> requests() {
    return requests;
  }

  /** Pastes the address into the address bar. */
  void enter(String address) {
    chromium.call("Page.navigate", Map.of("url", address));
  }

  void reload() {
    String loaded = evaluate("performance.timeOrigin");
    chromium.call("Page.reload", Map.of());
    eventually(() -> assertThat(evaluate("performance.timeOrigin")).isNotEqualTo(loaded));
    awaitText("main h2", "");
  }

  void resize(int width) {
    chromium.call(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 800, "deviceScaleFactor", 1, "mobile", false));
  }

  /** Scrolls to the element if need be, and clicks it with the mouse. */
  void click(String selector) {
    awaitText(selector, "");
    evaluate(find(selector) + ".scrollIntoView({block: 'nearest', inline: 'nearest'})");
    int x = number(find(selector) + ".getClientRects()[0].x + 4");
    int y = number(find(selector) + ".getClientRects()[0].y + 8");
    for (String type : List.of("mousePressed", "mouseReleased")) {
      chromium.call(
          "Input.dispatchMouseEvent",
          Map.of("type", type, "x", x, "y", y, "button", "left", "clickCount", 1));
    }
  }

  void type(String text) {
    text.chars()
        .forEach(key -> chromium.call("Input.insertText", Map.of("text", Character.toString(key))));
  }

  void pressTab() {
    for (String type : List.of("keyDown", "keyUp")) {
      chromium.call(
          "Input.dispatchKeyEvent", Map.of("type", type, "key", "Tab", "windowsVirtualKeyCode", 9));
    }
  }

  /** What each element that matches shows, with white space between table cells as one space. */
  List<String> texts(String selector) {
    String all = "[...document.querySelectorAll(" + new Gson().toJson(selector) + ")]";
    String shown =
        ".map(one => one.innerText.replace(/\\s*\\t\\s*/g, ' ').replaceAll('\\xa0', ' ').trim())";
    return List.of(
        new Gson().fromJson(evaluate("JSON.stringify(" + all + shown + ")"), String[].class));
  }

  String text(String selector) {
    return String.join("\n", texts(selector));
  }

  void awaitText(String selector, String part) {
    eventually(() -> assertThat(texts(selector)).anyMatch(text -> text.contains(part), part));
  }

  void eventually(ThrowingRunnable assertion) {
    await()
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .atMost(Running.PATIENCE)
        .untilAsserted(assertion);
  }

  int number(String expression) {
    return Integer.parseInt(evaluate("Math.round(" + expression + ")"));
  }

  String evaluate(String expression) {
    JsonObject reply =
        chromium.call("Runtime.evaluate", Map.of("expression", "String(" + expression + ")"));
    assertThat(reply.get("exceptionDetails")).as(expression).isNull();
    return reply.getAsJsonObject("result").get("value").getAsString();
  }

  static String find(String selector) {
    return "document.querySelector(" + new Gson().toJson(selector) + ")";
  }

  /** Leaves a picture of the window in {@code target/screenshots}, for a person to look at. */
  void photograph(String name) throws IOException {
    String picture = chromium.call("Page.captureScreenshot", Map.of()).get("data").getAsString();
    Path directory = Files.createDirectories(Path.of("target", "screenshots"));
    Files.write(directory.resolve(name + ".png"), Base64.getDecoder().decode(picture));
  }

  @Override
  public void afterEach(ExtensionContext context) {
    List<String> seen = List.copyOf(errors);
    errors.clear();
    assertThat(seen).as("script errors and blocked loads").isEmpty();
  }

  @Override
  public void afterAll(ExtensionContext context) {
    if (chromium != null) {
      chromium.close();
      chromium = null;
    }
  }
}
