package refute;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What each method of the solution uses, as {@link OutlineWriter} stored it beside the classes.
 *
 * <p>The first line is the source file's name. Each other line is a class, one of its methods, and
 * what that uses, with spaces between. A method is spelled {@code name/arity}, a class by its
 * simple name, and a constructor or field counts as its class.
 */
final class Outline {
  static final String FILE_NAME = "outline";

  final String sourceName;
  private final Map<String, Set<String>> usesByName = new HashMap<>();
  private final Map<String, Set<String>> usesByMember = new HashMap<>();

  Outline(File folder) throws IOException {
    String[] lines = Classes.readText(folder, FILE_NAME).split("\n");
    sourceName = lines[0];
    for (int i = 1; i < lines.length; i++) {
      List<String> words = List.of(lines[i].split(" "));
      Set<String> used = new HashSet<>(words.subList(2, words.size()));
      used.remove(words.get(0));
      add(usesByName, words.get(1), used);
      add(usesByMember, words.get(0) + "." + words.get(1), used);
    }
  }

  static String key(String method, int arity) {
    return method + "/" + arity;
  }

  /** Returns all that a call of the method may reach, its class's construction included. */
  Set<String> reachedFrom(String owner, String key) {
    List<String> pending = new ArrayList<>(usesByMember.getOrDefault(owner + "." + key, Set.of()));
    pending.addAll(usesByName.getOrDefault(owner, Set.of()));
    Set<String> reached = new HashSet<>();
    while (!pending.isEmpty()) {
      String name = pending.remove(pending.size() - 1);
      if (!name.equals(owner) && !name.equals(key) && reached.add(name)) {
        pending.addAll(usesByName.getOrDefault(name, Set.of()));
      }
    }
    return reached;
  }

  private static void add(Map<String, Set<String>> uses, String key, Set<String> used) {
    uses.putIfAbsent(key, new HashSet<>());
    uses.get(key).addAll(used);
  }
}
