package com.invaract.contract.internal.odcs;

import com.invaract.contract.Position;
import com.invaract.contract.spi.Quoted;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Where an ODCS object is stored, as far as its file says. */
sealed interface ObjectLocation {
  /** A location in one of a contract's forms, and the server that gave it. */
  record Known(String location, @Nullable String format, Position position)
      implements ObjectLocation {}

  /** No location, and why. */
  record Unknown(String reason) implements ObjectLocation {
    String explain(String dataset) {
      return Quoted.of(dataset) + " has no location: " + reason;
    }
  }

  /** Places objects by their physical name. */
  interface Source {
    ObjectLocation place(String object);

    /** The type of each server that this may be. */
    Set<String> serverTypes();

    /** Whether naming a server would help. */
    default boolean isChoice() {
      return false;
    }
  }

  /** In place of a server, when there is none or none is chosen. */
  record NoServer(String reason, boolean isChoice, Set<String> serverTypes) implements Source {
    @Override
    public ObjectLocation place(String object) {
      return new Unknown(reason);
    }
  }
}
