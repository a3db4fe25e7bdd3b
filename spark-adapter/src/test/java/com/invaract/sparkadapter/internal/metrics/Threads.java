package com.invaract.sparkadapter.internal.metrics;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Runs numbered tasks on a thread each, from the same moment. */
final class Threads {
  private Threads() {}

  static void together(int count, IntConsumer task) throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(count);
    CyclicBarrier start = new CyclicBarrier(count);
    try {
      List<Callable<Integer>> tasks =
          IntStream.range(0, count)
              .<Callable<Integer>>mapToObj(
                  n ->
                      () -> {
                        start.await();
                        task.accept(n);
                        return n;
                      })
              .toList();
      for (Future<Integer> done : pool.invokeAll(tasks)) {
        done.get();
      }
    } finally {
      pool.shutdownNow();
    }
  }
}
