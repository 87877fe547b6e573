// Tries every pair. An oracle is slow and plainly right, and shares no logic with a solver.

class Solution {
  public long solution(long[] values, long target) {
    long pairs = 0;
    for (int i = 0; i < values.length; i++) {
      for (int j = 0; j < i; j++) {
        if (values[i] + values[j] == target) {
          pairs++;
        }
      }
    }
    return pairs;
  }
}
