package refute;

import java.lang.reflect.Constructor;
import java.lang.reflect.Modifier;

/** Makes instances of a class without arguments, and for an inner class its outer instance too. */
final class Factory {
  private final Constructor<?> constructor;
  private final Factory outer;

  Factory(Class<?> type) throws NoSuchMethodException {
    boolean isInner = type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
    outer = isInner ? new Factory(type.getEnclosingClass()) : null;
    constructor = isInner ? type.getDeclaredConstructor(type.getEnclosingClass())
                          : type.getDeclaredConstructor();
    constructor.setAccessible(true);
  }

  static boolean canMake(Class<?> type) {
    try {
      new Factory(type);
      return !Modifier.isAbstract(type.getModifiers());
    } catch (NoSuchMethodException error) {
      return false;
    }
  }

  Object make() throws ReflectiveOperationException {
    return outer == null ? constructor.newInstance() : constructor.newInstance(outer.make());
  }
}
