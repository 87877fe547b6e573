// Fault: returns the longest subsequence that ends at the last number, not the longest of all.
class Solution {
  public int solution(int[] nums) {
    int[] endingAt = new int[nums.length];
    for (int i = 0; i < nums.length; i++) {
      endingAt[i] = 1;
      for (int j = 0; j < i; j++) {
        if (nums[j] < nums[i]) {
          endingAt[i] = Math.max(endingAt[i], endingAt[j] + 1);
        }
      }
    }
    return endingAt[nums.length - 1];
  }
}
