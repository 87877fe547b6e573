// Fault: starts from Number.MIN_VALUE, which is the least positive number and not the least of all.
function solution(nums, k) {
  let best = Number.MIN_VALUE;
  let sum = 0;
  for (let last = 0; last < nums.length; last++) {
    sum += nums[last];
    if (last >= k) sum -= nums[last - k];
    if (last >= k - 1) best = Math.max(best, sum);
  }
  return best / k;
}
