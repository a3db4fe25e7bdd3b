package com.invaract.contract.internal.odcs;

import com.invaract.contract.Position;
import java.util.HashMap;
import java.util.Map;

/**
 * Marks what was read from ODCS, which asks for less than a contract does: a version of any form,
 * and neither a location nor fields. The mark travels in the position, so that validating a parsed
 * contract again gives the same answer.
 */
public final class OdcsOrigin {
  private static final String MARK = "<odcs>";

  private OdcsOrigin() {}

  public static boolean isAt(Position position) {
    return position.keys().containsKey(MARK);
  }

  static Position mark(Position position, Map<String, Position> keys) {
    Map<String, Position> marked = new HashMap<>(keys);
    marked.put(MARK, new Position(position.file(), position.line()));
    return new Position(position.file(), position.line(), marked);
  }
}
