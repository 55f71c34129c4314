package dev.heddle.master.yarn;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.OutputStream;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LaunchScriptTest {
  private final Random random = new Random(1);

  @Test
  void anyWordSurvivesBothShells() throws Exception {
    List<String> words = texts("1 '\"\\$`{}*;\n!");
    String command = words.stream().map(LaunchScript::word).collect(Collectors.joining(" "));

    assertThat(runAsYarn("exec /bin/bash -c \"printf '%s|' " + command + "\""))
        .isEqualTo(String.join("|", words) + "|");
  }

  @Test
  void anyValueSurvivesItsExport() throws Exception {
    List<String> values = texts("1 '\"\\$`{}()\n");
    String script =
        values.stream()
            .map(value -> "export V=\"" + LaunchScript.value(value) + "\"; printf '%s|' \"$V\"\n")
            .collect(Collectors.joining());

    assertThat(runAsYarn(script)).isEqualTo(String.join("|", values) + "|");
  }

  @Test
  void variablesAreExpandedAsOnSpark() throws Exception {
    String text = "{{A}}b $A ${A}}";

    assertThat(
            runAsYarn(
                "A=x; echo \""
                    + LaunchScript.value(text)
                    + "\"; bash -c \"echo "
                    + LaunchScript.word(text)
                    + "\""))
        .isEqualTo("xb x x}\nxb $A ${A}}\n");
  }

  private List<String> texts(String alphabet) {
    return Stream.generate(
            () ->
                random
                    .ints(random.nextInt(8), 0, alphabet.length())
                    .mapToObj(at -> alphabet.substring(at, at + 1))
                    .collect(Collectors.joining()))
        .limit(1000)
        .toList();
  }

  private static String runAsYarn(String script) throws Exception {
    Process bash = new ProcessBuilder("bash").redirectErrorStream(true).start();
    try (OutputStream in = bash.getOutputStream()) {
      in.write(script.replace("{{", "$").replace("}}", "").getBytes(UTF_8));
    }
    return new String(bash.getInputStream().readAllBytes(), UTF_8);
  }
}
