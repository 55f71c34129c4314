package dev.heddle.master.yarn;

import dev.heddle.bootstrap.loading.UserProgram;
import dev.heddle.bootstrap.settings.InvalidSettingException;
import dev.heddle.bootstrap.settings.Settings;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.security.Credentials;

/**
 * All that a cluster-mode ApplicationMaster needs to know. It travels in the container's
 * credentials, because YARN rewrites commands and environments and copies both to the logs.
 */
public record ApplicationPlan(
    UserProgram program, Settings settings, List<ContainerFile> files, URI stagingDirectory) {
  static final Text ALIAS = new Text("heddle.application.plan");

  /** The ResourceManager's state store takes 1 MiB for a whole application. */
  private static final int MAXIMUM_BYTES = 768 << 10;

  public void addTo(Credentials credentials) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    WritableUtils.writeString(out, program.mainClass());
    WritableUtils.writeStringArray(out, program.arguments().toArray(new String[0]));
    out.writeInt(settings.asMap().size());
    for (Map.Entry<String, String> setting : settings.asMap().entrySet()) {
      WritableUtils.writeString(out, setting.getKey());
      WritableUtils.writeString(out, setting.getValue());
    }
    out.writeInt(files.size());
    for (ContainerFile file : files) {
      out.writeUTF(file.name());
      out.writeUTF(file.kind().name());
      out.writeUTF(file.source().toString());
      out.writeLong(file.size());
      out.writeLong(file.timestamp());
    }
    out.writeUTF(stagingDirectory.toString());
    if (bytes.size() > MAXIMUM_BYTES) {
      throw new InvalidSettingException(
          "The arguments, settings and file names take %d KiB, but cluster mode allows %d KiB. Pass the bulk with --files."
              .formatted(bytes.size() >> 10, MAXIMUM_BYTES >> 10));
    }
    credentials.addSecretKey(ALIAS, bytes.toByteArray());
  }

  static ApplicationPlan readFrom(Credentials credentials) throws IOException {
    DataInputStream in =
        new DataInputStream(new ByteArrayInputStream(credentials.getSecretKey(ALIAS)));
    UserProgram program =
        new UserProgram(WritableUtils.readString(in), List.of(WritableUtils.readStringArray(in)));
    Map<String, String> settings = new HashMap<>();
    for (int left = in.readInt(); left > 0; left--) {
      settings.put(WritableUtils.readString(in), WritableUtils.readString(in));
    }
    List<ContainerFile> files = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      files.add(
          new ContainerFile(
              in.readUTF(),
              ContainerFile.Kind.valueOf(in.readUTF()),
              URI.create(in.readUTF()),
              in.readLong(),
              in.readLong()));
    }
    return new ApplicationPlan(program, new Settings(settings), files, URI.create(in.readUTF()));
  }
}
