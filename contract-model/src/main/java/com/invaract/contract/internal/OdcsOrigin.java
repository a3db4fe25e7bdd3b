package com.invaract.contract.internal;

import com.invaract.contract.Position;
import java.util.HashMap;
import java.util.Map;

/**
 * Marks a contract or dataset as read from ODCS, where a version may have any form and a location
 * is optional. The mark is kept in the position, so that validating a parsed contract again gives
 * the same answer.
 */
public final class OdcsOrigin {
  private static final String MARK = "<odcs>";

  private OdcsOrigin() {}

  public static boolean isAt(Position position) {
    return position.keys().containsKey(MARK);
  }

  public static Position mark(Position position, Map<String, Position> keys) {
    Map<String, Position> marked = new HashMap<>(keys);
    marked.put(MARK, new Position(position.file(), position.line()));
    return new Position(position.file(), position.line(), marked);
  }
}
