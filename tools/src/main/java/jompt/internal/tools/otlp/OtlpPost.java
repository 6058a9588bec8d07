package jompt.internal.tools.otlp;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.URI;
import java.net.UnknownHostException;
import java.security.GeneralSecurityException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;

/**
 * One HTTP POST, which another thread can abandon. The JDK's clients will not do: {@code
 * HttpURLConnection} runs the application's URL handlers, proxy selector and cookie handler, and
 * {@code HttpClient} fixes the default TLS context and needs a module that a small image lacks.
 */
final class OtlpPost {
  private static final int LONGEST_LINE = 8_192;

  /** {@link URI} finds no host in a name with an underscore, as containers have. */
  private static final Pattern AUTHORITY = Pattern.compile("(\\[.+]|[\\w.-]+)(?::(\\d{1,5}))?");

  private final URI url;
  private final Socket socket = new Socket(Proxy.NO_PROXY);

  OtlpPost(URI url) {
    this.url = url;
  }

  /** Throws unless the receiver accepts the request. */
  void send(Map<String, String> headers, byte[] body) throws IOException, GeneralSecurityException {

    Matcher address = AUTHORITY.matcher(url.getRawAuthority());
    if (!address.matches()) {
      throw new UnknownHostException();
    }
    boolean secure = url.getScheme().equalsIgnoreCase("https");
    int usualPort = secure ? 443 : 80;
    int port = address.group(2) == null ? usualPort : Integer.parseInt(address.group(2));
    try (socket) {
      socket.connect(new InetSocketAddress(address.group(1), port));
      Socket link = secure ? Tls.over(socket, address.group(1), port) : socket;
      OutputStream out = link.getOutputStream();
      out.write(head(headers, body.length).getBytes(UTF_8));
      out.write(body);
      out.flush();
      int status = status(new BufferedInputStream(link.getInputStream()));
      if (status / 100 != 2) {
        throw new IOException("it answers with status " + status);
      }
    }
  }

  void abandon() {
    try {
      socket.close();
    } catch (IOException alreadyBroken) {
      // The sender fails either way.
    }
  }

  private String head(Map<String, String> headers, int length) {
    Map<String, String> all = new LinkedHashMap<>();
    all.put("host", url.getRawAuthority());
    all.put("user-agent", "jompt");
    all.putAll(headers);
    all.put("content-type", "application/x-protobuf");
    all.put("content-length", Integer.toString(length));
    all.put("connection", "close");
    StringBuilder head = new StringBuilder("POST " + url.getRawPath() + " HTTP/1.1\r\n");
    all.forEach((name, value) -> head.append(name).append(": ").append(value).append("\r\n"));
    return head.append("\r\n").toString();
  }

  /** Reads the head of the answer, past any interim ones. */
  private static int status(InputStream in) throws IOException {
    while (true) {
      String first = line(in);
      if (!first.matches("HTTP/1\\.\\d \\d{3}( .*)?")) {
        throw new IOException("its answer is not HTTP/1.1; gRPC's port does not take OTLP/HTTP");
      }
      int status = Integer.parseInt(first.split(" ", 3)[1]);
      if (status >= 200) {
        return status;
      }
      String header;
      do {
        header = line(in);
      } while (!header.isEmpty());
    }
  }

  private static String line(InputStream in) throws IOException {
    StringBuilder line = new StringBuilder();
    for (int next = in.read(); next != '\n' && line.length() < LONGEST_LINE; next = in.read()) {
      if (next < 0) {
        if (line.isEmpty()) {
          throw new IOException("it closed the connection without an answer");
        }
        break;
      }
      line.append((char) next);
    }
    return line.toString().strip();
  }

  /** A class apart, so that plain HTTP loads nothing of TLS. */
  private static final class Tls {
    static Socket over(Socket plain, String host, int port)
        throws IOException, GeneralSecurityException {
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, null, null);
      SSLSocket secured =
          (SSLSocket) context.getSocketFactory().createSocket(plain, host, port, true);
      SSLParameters parameters = secured.getSSLParameters();
      parameters.setEndpointIdentificationAlgorithm("HTTPS");
      secured.setSSLParameters(parameters);
      return secured;
    }
  }
}
