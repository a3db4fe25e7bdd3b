package com.invaract.sparkadapter.internal;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A concurrent map that keeps no key alive. Keys compare by identity, since two runs of a statement
 * have equal plans. A value must not refer to its key.
 */
public final class WeakIdentityMap<V> {
  private final Map<Key, V> entries = new ConcurrentHashMap<>();
  private final ReferenceQueue<Object> collected = new ReferenceQueue<>();

  public @Nullable V get(Object key) {
    return entries.get(new Key(key, null));
  }

  public void put(Object key, V value) {
    dropCollected();
    entries.put(new Key(key, collected), value);
  }

  public @Nullable V remove(Object key) {
    dropCollected();
    return entries.remove(new Key(key, null));
  }

  public int size() {
    dropCollected();
    return entries.size();
  }

  private void dropCollected() {
    for (Reference<?> key = collected.poll(); key != null; key = collected.poll()) {
      entries.remove(key);
    }
  }

  private static final class Key extends WeakReference<Object> {
    private final int hash;

    Key(Object referent, @Nullable ReferenceQueue<Object> queue) {
      super(referent, queue);
      this.hash = System.identityHashCode(referent);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      Object referent = get();
      return this == other
          || (referent != null && other instanceof Key key && key.refersTo(referent));
    }

    @Override
    public int hashCode() {
      return hash;
    }
  }
}
