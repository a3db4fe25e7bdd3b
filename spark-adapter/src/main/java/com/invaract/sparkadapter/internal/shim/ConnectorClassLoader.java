package com.invaract.sparkadapter.internal.shim;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A jar in {@code $SPARK_HOME/jars} or on {@code extraClassPath} can't see the classes that a job
 * brings by {@code --jars}. This loader defines one connector's package again, linked against the
 * job's classes. All else of Invaract's is shared with the loader of its jar.
 */
public final class ConnectorClassLoader extends ClassLoader {
  private static final ClassLoader OWN = ConnectorClassLoader.class.getClassLoader();

  /** One for each system and package, so that a connector hooks into its system only once. */
  private static final Map<List<Object>, ClassLoader> LOADERS = new ConcurrentHashMap<>();

  private final String connectorPackage;

  private ConnectorClassLoader(String connectorPackage, ClassLoader system) {
    super("Invaract for " + connectorPackage, system);
    this.connectorPackage = connectorPackage + ".";
  }

  /** Whether the job has this class, and Invaract's own loader has none or another. */
  public static boolean onlyJobHas(String className) {
    ClassLoader job = Thread.currentThread().getContextClassLoader();
    String inJob = job == null ? "" : origin(job, className);
    return !inJob.isEmpty() && !inJob.equals(origin(OWN, className));
  }

  /** Makes a connector, linked against the system in which the job finds {@code systemClass}. */
  public static <T> T instantiate(Class<T> type, String connectorClass, String systemClass) {
    String connectorPackage = connectorClass.substring(0, connectorClass.lastIndexOf('.'));
    try {
      ClassLoader job = Thread.currentThread().getContextClassLoader();
      ClassLoader system = Class.forName(systemClass, false, job).getClassLoader();
      ClassLoader loader =
          LOADERS.computeIfAbsent(
              List.of(system, connectorPackage),
              key -> new ConnectorClassLoader(connectorPackage, system));
      return type.cast(loader.loadClass(connectorClass).getConstructor().newInstance());
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("can't link " + connectorClass + " to the job's " + systemClass, e);
    }
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (!name.startsWith(connectorPackage)) {
      return name.startsWith("com.invaract.")
          ? OWN.loadClass(name)
          : super.loadClass(name, resolve);
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      return loaded == null ? findClass(name) : loaded;
    }
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    try (InputStream file =
        name.startsWith(connectorPackage) ? OWN.getResourceAsStream(fileOf(name)) : null) {
      if (file == null) {
        throw new ClassNotFoundException(name);
      }
      byte[] code = file.readAllBytes();
      return defineClass(name, code, 0, code.length, getClass().getProtectionDomain());
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }

  private static String origin(ClassLoader loader, String className) {
    return Objects.toString(loader.getResource(fileOf(className)), "");
  }

  private static String fileOf(String className) {
    return className.replace('.', '/') + ".class";
  }
}
