package jompt.internal.agent.cli;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import jompt.internal.agent.control.Message;
import jompt.internal.agent.control.Message.Tag;
import jompt.internal.tools.diagnosis.DoctorText;
import jompt.ompt.findings.Finding;

/** The answer to {@code doctor}, as text or as JSON. */
record DoctorReply(
    long pid,
    List<Finding> findings,
    List<String> waits,
    List<String> bottleneck,
    List<String> gaps) {

  static DoctorReply from(long pid, Message reply) {
    return new DoctorReply(
        pid, reply.findings(), reply.texts(Tag.WAIT), reply.texts(Tag.TEXT), reply.texts(Tag.GAP));
  }

  String toText() {
    return DoctorText.of("JVM " + pid, findings, waits, bottleneck, gaps);
  }

  String toJson() throws IOException {
    StringWriter text = new StringWriter();
    JsonFactory factory = JsonFactory.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();
    try (JsonGenerator json = factory.createGenerator(text).useDefaultPrettyPrinter()) {
      json.writeStartObject();
      json.writeNumberField("schema", 1);
      json.writeNumberField("pid", pid);
      json.writeArrayFieldStart("findings");
      for (Finding finding : findings) {
        json.writeStartObject();
        json.writeStringField("kind", finding.kind());
        json.writeBooleanField("proven", finding.proven());
        json.writeBooleanField("active", finding.active());
        json.writeStringField("message", finding.message());
        json.writeStringField("advice", finding.advice());
        writeList(json, "threads", finding.threads());
        writeList(json, "sites", finding.sites());
        json.writeStringField("since", finding.since().toString());
        json.writeArrayFieldStart("stacks");
        for (Finding.Stack stack : finding.stacks()) {
          json.writeStartObject();
          writeList(json, "threads", stack.threads());
          writeList(json, "stack", stack.frames());
          json.writeEndObject();
        }
        json.writeEndArray();
        json.writeEndObject();
      }
      json.writeEndArray();
      writeList(json, "waits", waits);
      writeList(json, "bottleneck", bottleneck);
      writeList(json, "unknown", gaps);
      json.writeEndObject();
    }
    return text.toString();
  }

  private static void writeList(JsonGenerator json, String name, List<String> texts)
      throws IOException {
    json.writeFieldName(name);
    json.writeArray(texts.toArray(String[]::new), 0, texts.size());
  }
}
