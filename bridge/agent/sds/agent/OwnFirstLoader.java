package sds.agent;

import java.io.File;
import java.io.IOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Enumeration;

/**
 * Looks among SDS's own classes before the program's, so that each keeps its version of a library
 * that both use. The program cannot see into it.
 */
public final class OwnFirstLoader extends URLClassLoader {
  static {
    registerAsParallelCapable();
  }

  OwnFirstLoader() {
    super("SDS", new URL[0], ClassLoader.getSystemClassLoader());
  }

  /** Adds a jar or a folder of classes. */
  public void add(String entry) throws MalformedURLException {
    addURL(new File(entry).toURI().toURL());
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    boolean shared = name.matches("sds\\.agent\\.[^.]+");
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      if (loaded != null) {
        return loaded;
      }
      if (!shared && findResource(name.replace('.', '/') + ".class") != null) {
        return findClass(name);
      }
    }
    return super.loadClass(name, resolve);
  }

  @Override
  public URL getResource(String name) {
    URL own = findResource(name);
    return own != null ? own : super.getResource(name);
  }

  @Override
  public Enumeration<URL> getResources(String name) throws IOException {
    return findResource(name) != null ? findResources(name) : super.getResources(name);
  }
}
