package refute;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/**
 * Gives each case the class that it starts from, with new static fields where asked.
 *
 * <p>A new class loader always does that, but loses all compiled code. So where no other class has
 * state, the starting class is kept: its fields are zeroed, and its initializer runs again.
 */
final class StaticState {
  /** How much a case may share with the one before it. */
  enum Sharing { STATE, CODE, NOTHING }

  private final String name;
  private final boolean reloads;
  private final boolean resets;
  private final Map<String, byte[]> code;
  private final Map<Field, Object> zeros = new HashMap<>();
  private Method initializer;
  private Class<?> current;

  StaticState(Classes classes, String name, Sharing sharing) {
    this.name = name;
    Set<String> withState = sharing == Sharing.STATE ? Set.of() : classes.withState();
    resets = sharing == Sharing.CODE && withState.equals(Set.of(name))
        && classes.canInitializeAgain(name);
    reloads = sharing == Sharing.NOTHING || (!resets && !withState.isEmpty());
    code = classes.edited(resets ? name : null);
  }

  /** Returns the class for the next case, initialized. */
  Class<?> next() throws ReflectiveOperationException {
    if (current == null || reloads) {
      current = Class.forName(name, true, new Classes.Loader(code));
      if (resets) {
        findFieldsAndInitializer();
      }
    } else if (resets) {
      for (Map.Entry<Field, Object> zero : zeros.entrySet()) {
        zero.getKey().set(null, zero.getValue());
      }
      if (initializer != null) {
        initializer.invoke(null);
      }
    }
    return current;
  }

  /** Drops the classes after an error, which may have left one unusable or the heap full. */
  void discardAfter(Throwable thrown) {
    Throwable error = thrown.getCause() == null ? thrown : thrown.getCause();
    if (error instanceof LinkageError || error instanceof OutOfMemoryError) {
      current = null;
      initializer = null;
      zeros.clear();
    }
  }

  private void findFieldsAndInitializer() {
    for (Field field : current.getDeclaredFields()) {
      if (Modifier.isStatic(field.getModifiers()) && !Modifier.isFinal(field.getModifiers())) {
        field.setAccessible(true);
        zeros.put(field, Array.get(Array.newInstance(field.getType(), 1), 0));
      }
    }
    for (Method method : current.getDeclaredMethods()) {
      if (method.getName().equals(ClassFile.INITIALIZER)) {
        method.setAccessible(true);
        initializer = method;
      }
    }
  }
}
