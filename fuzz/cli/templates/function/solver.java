// Counts the partners of each value among those before it.

import java.util.HashMap;
import java.util.Map;

class Solution {
  public long solution(long[] values, long target) {
    Map<Long, Integer> seen = new HashMap<>();
    long pairs = 0;
    for (long value : values) {
      pairs += seen.getOrDefault(target - value, 0);
      seen.merge(value, 1, Integer::sum);
    }
    return pairs;
  }
}
