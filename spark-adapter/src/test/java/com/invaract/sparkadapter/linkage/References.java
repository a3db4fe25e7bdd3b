package com.invaract.sparkadapter.linkage;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.xbean.asm9.ClassReader;
import org.apache.xbean.asm9.ClassVisitor;
import org.apache.xbean.asm9.FieldVisitor;
import org.apache.xbean.asm9.Handle;
import org.apache.xbean.asm9.Label;
import org.apache.xbean.asm9.MethodVisitor;
import org.apache.xbean.asm9.Opcodes;
import org.apache.xbean.asm9.Type;

/** What the bytecode of one class refers to. */
final class References extends MethodVisitor {
  /** How an instruction needs the owner of a member to be declared. */
  enum Owner {
    CLASS,
    INTERFACE,
    EITHER
  }

  record Member(String owner, String member, Owner kind, boolean isStatic) {}

  /** A lambda, and the one method of its interface that it implements. */
  record Lambda(String type, String method) {}

  final Set<String> classes = new LinkedHashSet<>();
  final Set<Member> members = new LinkedHashSet<>();
  final Set<Lambda> lambdas = new LinkedHashSet<>();

  /** The class and name of each field that is reached through {@code SparkReflection}. */
  final Set<Map.Entry<String, String>> reflectedFields = new LinkedHashSet<>();

  /** The constants since the last call. */
  private final List<Object> constants = new ArrayList<>();

  References(byte[] classFile) {
    super(Opcodes.ASM9);
    new ClassReader(classFile)
        .accept(
            new ClassVisitor(Opcodes.ASM9) {
              @Override
              public FieldVisitor visitField(
                  int access, String name, String type, String signature, Object value) {
                add(Type.getType(type));
                return null;
              }

              @Override
              public MethodVisitor visitMethod(
                  int access, String name, String type, String signature, String[] thrown) {
                add(Type.getType(type));
                return References.this;
              }
            },
            ClassReader.SKIP_DEBUG);
  }

  @Override
  public void visitTypeInsn(int opcode, String type) {
    add(Type.getObjectType(type));
  }

  @Override
  public void visitTryCatchBlock(Label start, Label end, Label handler, String type) {
    if (type != null) {
      classes.add(type);
    }
  }

  @Override
  public void visitLdcInsn(Object constant) {
    constants.add(constant);
    if (constant instanceof Type type) {
      add(type);
    } else if (constant instanceof Handle call && call.getTag() > Opcodes.H_PUTSTATIC) {
      visitMethodInsn(
          call.getTag() == Opcodes.H_INVOKESTATIC ? Opcodes.INVOKESTATIC : Opcodes.INVOKEVIRTUAL,
          call.getOwner(),
          call.getName(),
          call.getDesc(),
          call.isInterface());
    }
  }

  @Override
  public void visitFieldInsn(int opcode, String owner, String name, String type) {
    boolean isStatic = opcode == Opcodes.GETSTATIC || opcode == Opcodes.PUTSTATIC;
    classes.add(owner);
    members.add(new Member(owner, name + ":" + type, Owner.EITHER, isStatic));
  }

  @Override
  public void visitMethodInsn(
      int opcode, String owner, String name, String type, boolean onInterface) {
    add(Type.getObjectType(owner));
    if (owner.endsWith("/SparkReflection")
        && name.matches("field|options|names|set")
        && constants.size() > 1
        && constants.get(0) instanceof Type declaredIn
        && constants.get(1) instanceof String field) {
      reflectedFields.add(Map.entry(declaredIn.getInternalName(), field));
    }
    if (!name.equals("<init>")) {
      constants.clear();
    }
    Owner kind = onInterface ? Owner.INTERFACE : Owner.CLASS;
    members.add(new Member(owner, name + type, kind, opcode == Opcodes.INVOKESTATIC));
  }

  @Override
  public void visitInvokeDynamicInsn(String name, String type, Handle factory, Object... given) {
    add(Type.getType(type));
    for (Object argument : given) {
      visitLdcInsn(argument);
    }
    if (factory.getOwner().equals("java/lang/invoke/LambdaMetafactory")) {
      lambdas.add(new Lambda(Type.getReturnType(type).getInternalName(), name + given[0]));
    }
  }

  private void add(Type type) {
    switch (type.getSort()) {
      case Type.OBJECT -> classes.add(type.getInternalName());
      case Type.ARRAY -> add(type.getElementType());
      case Type.METHOD -> {
        add(type.getReturnType());
        for (Type argument : type.getArgumentTypes()) {
          add(argument);
        }
      }
      default -> {}
    }
  }
}
