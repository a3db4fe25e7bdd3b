package com.invaract.sparkadapter.linkage;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.xbean.asm9.ClassReader;
import org.apache.xbean.asm9.ClassVisitor;
import org.apache.xbean.asm9.FieldVisitor;
import org.apache.xbean.asm9.MethodVisitor;
import org.apache.xbean.asm9.Opcodes;

/**
 * What a class file declares.
 *
 * @param supertypes the superclass, and then the interfaces
 * @param members the access flags of each {@code name(arguments)result} and {@code name:type}
 */
record ClassShape(String name, int access, List<String> supertypes, Map<String, Integer> members) {
  static ClassShape read(byte[] classFile) {
    ClassReader reader = new ClassReader(classFile);
    Map<String, Integer> members = new HashMap<>();
    reader.accept(
        new ClassVisitor(Opcodes.ASM9) {
          @Override
          public FieldVisitor visitField(
              int access, String name, String type, String signature, Object value) {
            members.put(name + ":" + type, access);
            return null;
          }

          @Override
          public MethodVisitor visitMethod(
              int access, String name, String type, String signature, String[] thrown) {
            members.put(name + type, access);
            return null;
          }
        },
        ClassReader.SKIP_CODE);
    List<String> supertypes = new ArrayList<>(List.of(reader.getInterfaces()));
    if (reader.getSuperName() != null) {
      supertypes.add(0, reader.getSuperName());
    }
    return new ClassShape(reader.getClassName(), reader.getAccess(), supertypes, members);
  }

  boolean is(int flag) {
    return (access & flag) != 0;
  }

  /** Whether it declares the member, with one of these flags. */
  boolean has(String member, int flags) {
    return (members.getOrDefault(member, 0) & flags) != 0;
  }
}
