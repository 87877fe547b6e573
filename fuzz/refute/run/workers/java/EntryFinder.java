package refute;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;

/** Chooses the method to call, without running any of the solution. */
final class EntryFinder {
  private final Outline outline;
  private final int arity;
  private final List<Method> methods = new ArrayList<>();

  EntryFinder(Classes classes, Outline outline, int arity) throws ClassNotFoundException {
    this.outline = outline;
    this.arity = arity;
    ClassLoader loader = new Classes.Loader(classes.edited(null));
    for (String name : classes.names()) {
      Class<?> type = loader.loadClass(name);
      if (type.isAnonymousClass() || type.isLocalClass() || type.isEnum()) {
        continue;
      }
      for (Method method : type.getDeclaredMethods()) {
        boolean isCallable = Modifier.isStatic(method.getModifiers()) || Factory.canMake(type);
        if (isCallable && !method.isSynthetic() && !ProgramRole.isMain(method)) {
          methods.add(method);
        }
      }
    }
  }

  Method find(String entry, String hint) throws LoadException {
    String name = entry.isEmpty() ? hint : entry;
    List<Method> named = named(name);
    if (!entry.isEmpty() && named.isEmpty()) {
      throw error("has no method named " + entry, methods);
    }
    String takes = " that takes " + arity + (arity == 1 ? " argument" : " arguments");
    if (!named.isEmpty()) {
      if (fitting(named).isEmpty()) {
        throw error("has no " + name + takes, named);
      }
      return only(fitting(named));
    }
    List<Method> candidates = fitting(named("solution"));
    if (candidates.isEmpty()) {
      for (Method method : fitting(methods)) {
        if (method.getReturnType() != void.class) {
          candidates.add(method);
        }
      }
      candidates = withoutHelpers(candidates);
    }
    if (candidates.isEmpty()) {
      throw error("has no method" + takes + " and returns a value", methods);
    }
    return only(candidates);
  }

  private List<Method> named(String name) {
    List<Method> found = new ArrayList<>();
    for (Method method : methods) {
      String full = "." + method.getDeclaringClass().getCanonicalName() + "." + method.getName();
      if (full.endsWith("." + name)) {
        found.add(method);
      }
    }
    return found;
  }

  private List<Method> fitting(List<Method> candidates) {
    List<Method> found = new ArrayList<>();
    for (Method method : candidates) {
      if (method.getParameterCount() == arity) {
        found.add(method);
      }
    }
    return found;
  }

  private List<Method> withoutHelpers(List<Method> candidates) {
    List<Method> roots = new ArrayList<>(candidates);
    for (Method caller : candidates) {
      Set<String> reached = outline.reachedFrom(owner(caller), key(caller));
      for (Method method : candidates) {
        if (reached.contains(key(method)) || reached.contains(owner(method))) {
          roots.remove(method);
        }
      }
    }
    return roots.isEmpty() ? candidates : roots;
  }

  private Method only(List<Method> candidates) throws LoadException {
    List<Method> best = new ArrayList<>();
    for (Method method : candidates) {
      if (!best.isEmpty() && rank(method) > rank(best.get(0))) {
        best.clear();
      }
      if (best.isEmpty() || rank(method) == rank(best.get(0))) {
        best.add(method);
      }
    }
    if (best.size() > 1) {
      throw error("has several methods that could be the solution", best);
    }
    return best.get(0);
  }

  /** Judges call a public method of the class Solution. */
  private static int rank(Method method) {
    int access = method.getModifiers();
    return (owner(method).equals("Solution") ? 4 : 0) + (Modifier.isPublic(access) ? 2 : 0)
        + (Modifier.isPrivate(access) ? 0 : 1);
  }

  private static String owner(Method method) {
    return method.getDeclaringClass().getSimpleName();
  }

  private static String key(Method method) {
    return Outline.key(method.getName(), method.getParameterCount());
  }

  private LoadException error(String problem, List<Method> candidates) {
    Set<String> signatures = new TreeSet<>();
    for (Method method : candidates) {
      StringJoiner signature =
          new StringJoiner(", ", owner(method) + "." + method.getName() + "(", ")");
      for (Class<?> type : method.getParameterTypes()) {
        signature.add(type.getSimpleName());
      }
      signatures.add(signature.toString());
    }
    String advice = signatures.isEmpty()
        ? "This problem's solution is a function."
        : "Candidates: " + String.join(", ", signatures) + ". Pick one with --entry NAME.";
    return new LoadException(outline.sourceName + " " + problem + ". " + advice);
  }
}
