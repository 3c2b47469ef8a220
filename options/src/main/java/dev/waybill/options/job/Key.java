package dev.waybill.options.job;

import dev.waybill.options.Secret;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A key of an entry, as a record's component declares it. */
record Key(String name, Type type, boolean required, Notation notation, String help) {
  /** Top-level keys that are not Waybill's: an editor's schema, and places to put anchors. */
  static final Pattern FOREIGN = Pattern.compile("^(\\$schema$|x-)");

  private static final ClassValue<List<Key>> KEYS =
      new ClassValue<>() {
        @Override
        protected List<Key> computeValue(Class<?> entry) {
          return Arrays.stream(entry.getRecordComponents())
              .filter(component -> component.getType() != Place.class)
              .map(Key::of)
              .toList();
        }
      };

  static List<Key> allOf(Class<?> entry) {
    return KEYS.get(entry);
  }

  private static Key of(RecordComponent component) {
    Written written = component.getAnnotation(Written.class);
    return new Key(
        component.getName(),
        component.getGenericType(),
        !(component.getGenericType() instanceof ParameterizedType)
            && !component.getAnnotatedType().isAnnotationPresent(Nullable.class),
        written == null ? Notation.TEXT : written.value(),
        component.getAnnotation(Help.class).value());
  }

  static Class<?> raw(Type type) {
    return (Class<?>) (type instanceof ParameterizedType generic ? generic.getRawType() : type);
  }

  /** The type of a list's items, or of a map's values. */
  static Type element(Type type) {
    Type[] arguments = ((ParameterizedType) type).getActualTypeArguments();
    return arguments[arguments.length - 1];
  }

  static boolean isEntry(Class<?> type) {
    return type.isRecord() && type != Secret.class;
  }

  /** An enum's values, as a file spells them. */
  static List<String> choices(Class<?> type) {
    return Arrays.stream(type.getEnumConstants())
        .map(each -> ((Enum<?>) each).name().toLowerCase(Locale.ROOT))
        .toList();
  }

  /**
   * A space and a key for a message, or nothing if it may be a piece of a password: a comma within
   * braces makes a key of all that follows it.
   */
  static String shown(String typed, Tree value) {
    return !(value instanceof Tree.Empty) && Nearest.isName(typed) ? " " + typed : "";
  }
}
