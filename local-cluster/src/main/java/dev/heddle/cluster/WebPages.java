package dev.heddle.cluster;

import static org.apache.commons.lang3.reflect.FieldUtils.readField;
import static org.apache.commons.lang3.reflect.FieldUtils.writeField;

import javax.servlet.Filter;
import org.apache.hadoop.service.Service;
import org.apache.hadoop.yarn.server.MiniYARNCluster;
import org.apache.hadoop.yarn.server.nodemanager.webapp.WebServer;
import org.apache.hadoop.yarn.webapp.WebApp;

/**
 * Lets each of YARN's servers answer with its own pages. They route requests through one static
 * field of Guice's, so in a shared JVM the last to start would answer for all, and know nothing of
 * the others' containers.
 */
final class WebPages {
  private static final String ROUTES = "injectedPipeline";

  private WebPages() {}

  static void separate(MiniYARNCluster yarn, int nodes) throws IllegalAccessException {
    for (int index = 0; index < yarn.getNumOfResourceManager(); index++) {
      useOwnRoutes(yarn.getResourceManager(index));
    }
    for (int index = 0; index < nodes; index++) {
      for (Service service : yarn.getNodeManager(index).getServices()) {
        if (service instanceof WebServer) {
          useOwnRoutes(service);
        }
      }
    }
  }

  private static void useOwnRoutes(Service server) throws IllegalAccessException {
    WebApp pages = (WebApp) readField(server, "webApp", true);
    Filter serving =
        pages.httpServer().getWebAppContext().getServletHandler().getFilter("guice").getFilter();
    Object own = readField(pages, "guiceFilter", true);
    writeField(serving, ROUTES, readField(own, ROUTES, true), true);
  }
}
