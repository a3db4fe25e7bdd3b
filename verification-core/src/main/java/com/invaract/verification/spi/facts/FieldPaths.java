package com.invaract.verification.spi.facts;

import com.invaract.contract.DataType;
import com.invaract.contract.DataType.Member;
import com.invaract.contract.spi.CaseSensitivity;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Compares two lists of columns, and the structs in them, by name. */
public final class FieldPaths {
  private FieldPaths() {}

  /** The outermost fields that {@code first} has and {@code second} lacks, as path to type. */
  public static Map<String, DataType> onlyIn(
      List<Member> first, List<Member> second, CaseSensitivity names) {
    Map<String, DataType> found = new LinkedHashMap<>(0);
    collect(first, second, "", names, found);
    return found;
  }

  private static void collect(
      List<Member> first,
      List<Member> second,
      String prefix,
      CaseSensitivity names,
      Map<String, DataType> found) {
    if (first.equals(second)) {
      return;
    }
    Map<String, Member> others = names.index(second, Member::name);
    for (Member member : first) {
      Member other = others.get(names.key(member.name()));
      if (other == null) {
        found.put(prefix + member.name(), member.type());
        continue;
      }
      DataType own = member.type();
      DataType theirs = other.type();
      while (own instanceof DataType.ArrayOf array && theirs instanceof DataType.ArrayOf twin) {
        own = array.element();
        theirs = twin.element();
      }
      if (own instanceof DataType.StructOf struct && theirs instanceof DataType.StructOf twin) {
        collect(struct.members(), twin.members(), prefix + member.name() + ".", names, found);
      }
    }
  }
}
