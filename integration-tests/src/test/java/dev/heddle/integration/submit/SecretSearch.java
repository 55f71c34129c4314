package dev.heddle.integration.submit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;

/** Looks for secrets in each of the ways in which a program might print bytes. */
final class SecretSearch {
  /** A whole number of Base64 groups, and less than the shortest secret. */
  private static final int SAMPLE = 15;

  private final Set<String> spellings = new HashSet<>();

  /** Takes one secret a line, in hexadecimal. */
  SecretSearch(List<String> secrets) {
    for (String secret : secrets) {
      // In Base64, a secret within longer data starts at one of three offsets.
      for (int offset = 0; offset < 3; offset++) {
        byte[] sample = HexFormat.of().parseHex(secret, 2 * offset, 2 * (offset + SAMPLE));
        spellings.add(new String(sample, ISO_8859_1));
        spellings.add(HexFormat.of().formatHex(sample));
        spellings.add(HexFormat.ofDelimiter(" ").formatHex(sample));
        spellings.add(Base64.getEncoder().encodeToString(sample));
        spellings.add(Base64.getUrlEncoder().encodeToString(sample));
        spellings.add(Arrays.toString(sample).replaceAll("[\\[\\]]", ""));
      }
    }
  }

  boolean findsIn(String text) {
    return spellings.stream().anyMatch(text::contains);
  }

  boolean findsIn(Path file) throws IOException {
    return findsIn(new String(Files.readAllBytes(file), ISO_8859_1));
  }
}
