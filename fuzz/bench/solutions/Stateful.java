import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.PriorityQueue;
import java.util.StringTokenizer;

/** A defense_game solution that is right only in a fresh process: it never empties its pool. */
public class Stateful {
  static final PriorityQueue<Integer> passed = new PriorityQueue<>();

  public int solution(int n, int k, int[] enemy) {
    for (int round = 0; round < enemy.length; round++) {
      passed.add(enemy[round]);
      if (passed.size() <= k)
        continue;
      n -= passed.poll();
      if (n < 0)
        return round;
    }
    return enemy.length;
  }

  public static void main(String[] arguments) throws IOException {
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
    StringTokenizer words = new StringTokenizer(in.readLine());
    int n = Integer.parseInt(words.nextToken());
    int k = Integer.parseInt(words.nextToken());
    words = new StringTokenizer(in.readLine());
    int[] enemy = new int[words.countTokens()];
    for (int i = 0; i < enemy.length; i++) enemy[i] = Integer.parseInt(words.nextToken());
    System.out.println(new Stateful().solution(n, k, enemy));
  }
}
