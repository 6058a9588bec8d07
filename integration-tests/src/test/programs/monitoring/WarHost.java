// deps: org.apache.tomcat.embed:tomcat-embed-core:11.0.14
import org.apache.catalina.startup.Tomcat;

/** Deploys the web application in the folder args[0] until its input closes. */
public class WarHost {
  public static void main(String[] args) throws Exception {
    Tomcat tomcat = new Tomcat();
    tomcat.setPort(0);
    tomcat.getConnector().setProperty("address", "127.0.0.1");
    tomcat.setAddDefaultWebXmlToWebapp(false);
    tomcat.addWebapp("", args[0]);
    tomcat.start();
    System.out.println("port=" + tomcat.getConnector().getLocalPort() + " up");
    System.in.read();
    tomcat.stop();
    tomcat.destroy();
  }
}
