// Counts the partners of each value among those before it.

import java.util.HashMap;
import java.util.Map;
import java.util.Scanner;

class Main {
  public static void main(String[] args) {
    Scanner in = new Scanner(System.in);
    long[] values = new long[in.nextInt()];
    long target = in.nextLong();
    for (int i = 0; i < values.length; i++) values[i] = in.nextLong();

    Map<Long, Integer> seen = new HashMap<>();
    long pairs = 0;
    for (long value : values) {
      pairs += seen.getOrDefault(target - value, 0);
      seen.merge(value, 1, Integer::sum);
    }
    System.out.println(pairs);
  }
}
