package com.invaract.sparkadapter.linkage;

import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.sparkadapter.InvaractSparkPlugin;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The adapter is compiled against one Spark and runs on others, where dev/matrix runs this. */
@Tag("linkage")
class LinkageTest {
  @TempDir Path folder;

  @Test
  void everyReferenceLinksOnThisSpark() throws Exception {
    Path classes =
        Path.of(
            InvaractSparkPlugin.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    String running = classes + File.pathSeparator + System.getProperty("java.class.path");
    String listed = System.getProperty("compiled.classpath.file");
    String compiled =
        listed == null ? running : classes + File.pathSeparator + Files.readString(Path.of(listed));

    try (ClassPath before = new ClassPath(entries(compiled));
        ClassPath now = new ClassPath(entries(running))) {
      List<String> names = AdapterClasses.loadedOn(now, classes);
      Linkage linkage = new Linkage(before, now);

      assertThat(names).hasSizeGreaterThan(200);
      assertThat(names.stream().flatMap(n -> linkage.faults(n).stream().map(f -> n + ": " + f)))
          .isEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          class A { public int f; }       | class B { int g(A a) { return a.f; } }  | class A { public long f; }                     | no A.f:I
          class A { public void f() {} }  | class B { void g(A a) { a.f(); } }      | class A { public static void f() {} }          | no A.f()V
          class A { public void f() {} }  | class B { void g(A a) { a.f(); } }      | class A { public void f(int i) {} }            | no A.f()V
          class A { public void f() {} }  | class B { void g(A a) { a.f(); } }      | interface A { void f(); }                      | class against interface: A
          class A {}                      | class B { Object g = A.class; }         | class C {}                                     | no class A
          class A { public void f() {} }  | class B extends A { public void f() {} } | class A { public A() {} public void f(int i) {} } | no longer overrides f()V
          interface A {}                  | class B implements A {}                 | interface A { void f(); }                      | doesn't implement f()V
          interface A { void f(); }       | class B { A a = () -> {}; }             | interface A { void f(int i); }                 | a lambda lacks A.f(I)V
          """)
  void eachKindOfBreakIsFound(String library, String user, String changed, String fault)
      throws Exception {
    Path old = compile("old", library + user);
    Path next = compile("next", changed);
    Files.copy(old.resolve("B.class"), next.resolve("B.class"));

    try (ClassPath before = new ClassPath(List.of(old));
        ClassPath now = new ClassPath(List.of(next))) {
      assertThat(new Linkage(before, now).faults("B")).isEqualTo(Set.of(fault));
    }
  }

  private Path compile(String name, String source) throws Exception {
    Path directory = Files.createDirectory(folder.resolve(name));
    Path file = Files.writeString(directory.resolve("Source.java"), source);
    String[] arguments = {"-proc:none", "--release", "17", "-cp", "" + directory, "" + file};
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments)).isZero();
    return directory;
  }

  private static List<Path> entries(String classPath) {
    return Stream.of(classPath.strip().split(File.pathSeparator)).map(Path::of).toList();
  }
}
