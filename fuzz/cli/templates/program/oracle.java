// Tries every pair. An oracle is slow and plainly right, and shares no logic with a solver.

import java.util.Scanner;

class Main {
  public static void main(String[] args) {
    Scanner in = new Scanner(System.in);
    long[] values = new long[in.nextInt()];
    long target = in.nextLong();
    for (int i = 0; i < values.length; i++) values[i] = in.nextLong();

    long pairs = 0;
    for (int i = 0; i < values.length; i++) {
      for (int j = 0; j < i; j++) {
        if (values[i] + values[j] == target) {
          pairs++;
        }
      }
    }
    System.out.println(pairs);
  }
}
